#include "support.h"
#include "system/secret_file.h"

#include <apr_file_io.h>
#include <apr_strings.h>

/* The file is deleted with the pool. */
static const char *file_of(const char *content, size_t size)
{
    const char *folder;
    apr_file_t *file;
    assert_int_equal(apr_temp_dir_get(&folder, test_pool), APR_SUCCESS);
    char *path = apr_pstrcat(test_pool, folder, "/seckill-secret-XXXXXX", NULL);
    assert_int_equal(apr_file_mktemp(&file, path, 0, test_pool), APR_SUCCESS);
    assert_int_equal(apr_file_write_full(file, content, size, NULL), APR_SUCCESS);
    return path;
}

static sk_outcome_t read_content(const char *content, const char **secret)
{
    return sk_secret_read(test_pool, file_of(content, strlen(content)), secret);
}

TEST_CASE(the_secret_is_the_first_line_with_its_spaces)
{
    static const char *const contents[] = { " p#w ", " p#w \n", " p#w \r\nmore", "\uFEFF p#w \n" };
    for (size_t i = 0; i < COUNT(contents); i++) {
        const char *secret;
        assert_int_equal(read_content(contents[i], &secret), SK_OK);
        assert_string_equal(secret, " p#w ");
    }
}

TEST_CASE(a_secret_is_never_cut_short)
{
    const char *secret;
    assert_int_equal(read_content(apr_psprintf(test_pool, "\uFEFF%4096s", "x"), &secret), SK_OK);
    assert_int_equal(strlen(secret), 4096);
    assert_refused(read_content(apr_psprintf(test_pool, "\uFEFF%4097s", "x"), &secret), "too long");
    assert_refused(sk_secret_read(test_pool, file_of("\xFF\xFEp\0w\0", 6), &secret), "UTF-16");
}

TEST_CASE(a_file_without_a_secret_is_refused)
{
    const char *secret;
    assert_refused(read_content("", &secret), "empty");
    assert_refused(read_content("\nsecond", &secret), "empty");
    assert_refused(sk_secret_read(test_pool, "/no/such/file", &secret), "/no/such/file: No such");
    assert_refused(sk_secret_read(test_pool, "/", &secret), "Cannot read /");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(the_secret_is_the_first_line_with_its_spaces),
        TEST(a_secret_is_never_cut_short),
        TEST(a_file_without_a_secret_is_refused),
    };
    return cmocka_run_group_tests_name("secret_file", tests, NULL, NULL);
}
