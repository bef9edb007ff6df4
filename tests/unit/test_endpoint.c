#include "redis/address.h"
#include "support.h"

#include <apr_strings.h>

static void assert_endpoint(const char *text, const char *host, int port)
{
    sk_endpoint_t endpoint;
    assert_int_equal(sk_endpoint_parse(test_pool, text, 6379, &endpoint), SK_OK);
    assert_string_equal(endpoint.host, host);
    assert_int_equal(endpoint.port, port);
}

static sk_outcome_t parse(const char *text)
{
    return sk_endpoint_parse(test_pool, text, 6379, &(sk_endpoint_t){ 0 });
}

TEST_CASE(each_form_gives_its_host_and_port)
{
    assert_endpoint("redis-1.example", "redis-1.example", 6379);
    assert_endpoint("127.0.0.1:65535", "127.0.0.1", 65535);
    assert_endpoint("[::1]", "::1", 6379);
    assert_endpoint("[fe80::1%eth0]:1", "fe80::1%eth0", 1);
    assert_endpoint("/run/redis:1/a b.sock", "/run/redis:1/a b.sock", 0);
}

TEST_CASE(other_forms_are_refused_with_the_right_ones)
{
    static const char *const texts[] = {
        "",          ":6379", "host:", "host:0", "host:65536", "host:-1",       "host:1:2",
        "host 6379", "::1",   "[::1",  "[]:1",   "[::1]1",     "run/redis.sock"
    };
    for (size_t i = 0; i < COUNT(texts); i++)
        assert_refused(parse(texts[i]), "host:port");
}

TEST_CASE(a_url_is_refused_without_showing_its_password)
{
    assert_int_equal(parse("redis://user:hunter2@host:6379"), SK_BAD_REQUEST);
    assert_null(strstr(sk_cause(SK_BAD_REQUEST), "hunter2"));
}

TEST_CASE(a_socket_path_is_never_cut_short)
{
    assert_int_equal(parse(apr_psprintf(test_pool, "/%0106d", 0)), SK_OK);
    assert_refused(parse(apr_psprintf(test_pool, "/%0107d", 0)), "107 bytes");
}

TEST_CASE(any_accepted_host_reads_back_the_same)
{
    static const char *const pieces[] = { "a", "1", ".", ":", "[", "]", "::1", ":80", " " };
    int accepted = 0;
    for (int round = 0; round < PROPERTY_ROUNDS; round++) {
        sk_endpoint_t found;
        if (sk_endpoint_parse(test_pool, random_text(pieces, COUNT(pieces), 5), 1, &found) != SK_OK)
            continue;
        const char *written = apr_psprintf(test_pool, "[%s]:%d", found.host, found.port);
        assert_endpoint(written, found.host, found.port);
        accepted++;
    }
    assert_true(accepted > PROPERTY_ROUNDS / 50);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(each_form_gives_its_host_and_port),
        TEST(other_forms_are_refused_with_the_right_ones),
        TEST(a_url_is_refused_without_showing_its_password),
        TEST(a_socket_path_is_never_cut_short),
        TEST(any_accepted_host_reads_back_the_same),
    };
    return cmocka_run_group_tests_name("endpoint", tests, NULL, NULL);
}
