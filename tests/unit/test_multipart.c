#include "support.h"

#include "format/multipart.h"

#include <apr_strings.h>

#define TYPE "multipart/form-data; boundary=XX"
#define PART(disposition, content) \
    "--XX\r\nContent-Disposition: form-data; " disposition "\r\n\r\n" content "\r\n"
#define END "--XX--\r\n"

static sk_params_t *params;
static const char *file;

static sk_outcome_t read_form(const char *type, const char *body)
{
    sk_upload_t found;
    params = sk_params_make(test_pool);
    SK_TRY(sk_multipart_read(test_pool, type, sk_span_of(body), params, &found));
    file = apr_pstrmemdup(test_pool, found.content.bytes, found.content.size);
    return SK_OK;
}

TEST_CASE(the_file_and_the_fields_after_it_arrive_unchanged)
{
    const char *column = NULL;
    const char *body = "preamble\r\n" PART("filename=\"a; name=b\"; name=up", "Q1\r\n--X\r\n")
        PART("name=\"codes\"", "") PART("name=\"column\"", "a&b=50% +") END;
    assert_int_equal(read_form("Multipart/Form-Data; charset=x; Boundary=\"XX\"", body), SK_OK);
    assert_string_equal(file, "Q1\r\n--X\r\n");
    assert_int_equal(sk_params_text(params, "column", 99, &column), SK_OK);
    assert_string_equal(column, "a&b=50% +");
}

TEST_CASE(a_malformed_form_is_refused)
{
    assert_refused(read_form("multipart/form-data", END), "boundary");
    assert_refused(read_form(TYPE, "Q1\nQ2\n"), "boundary");
    assert_refused(read_form(TYPE, PART("name=file", "Q1")), "cut short");
    assert_refused(read_form(TYPE, PART("size=2", "Q1") END), "without a name");
    assert_refused(read_form(TYPE, PART("name=file", "Q1") PART("name=file", "Q2") END),
                   "one file");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(the_file_and_the_fields_after_it_arrive_unchanged),
        TEST(a_malformed_form_is_refused),
    };
    return cmocka_run_group_tests_name("multipart", tests, NULL, NULL);
}
