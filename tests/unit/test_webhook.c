#include "format/webhook.h"
#include "support.h"

#include <sodium.h>

#define KEY "MDEyMzQ1Njc4OWFiY2RlZmdoaWprbG1u"

static sk_outcome_t parse_key_of_size(size_t size)
{
    static const unsigned char bytes[128];
    char text[256];
    sodium_bin2base64(text, sizeof text, bytes, size, sodium_base64_VARIANT_ORIGINAL);
    return sk_webhook_key_parse(text, &(sk_webhook_key_t){ 0 });
}

/* The expected value is from the npm package standardwebhooks. */
TEST_CASE(the_signature_is_the_standard_one)
{
    static const char *const spellings[] = { "whsec_" KEY, KEY, "whsec_" KEY " " };
    const char *body = "{\"desc\":\"茶\"}";
    for (size_t i = 0; i < COUNT(spellings); i++) {
        sk_webhook_keys_t keys = { .count = 1 };
        assert_int_equal(sk_webhook_key_parse(spellings[i], keys.each), SK_OK);
        assert_string_equal(
            sk_webhook_sign(test_pool, &keys, "msg_1", "1700000000", body, strlen(body)),
            "v1,2CjZu7bOtcKJh489uSexvERkfyA94UAlJKQmeGUvs9Q=");
    }
}

TEST_CASE(a_key_has_24_to_64_bytes_in_base64)
{
    assert_int_equal(parse_key_of_size(24), SK_OK);
    assert_int_equal(parse_key_of_size(64), SK_OK);
    assert_refused(parse_key_of_size(23), "24 to 64");
    assert_refused(parse_key_of_size(65), "24 to 64");
    assert_refused(sk_webhook_key_parse("whsec_" KEY "!", &(sk_webhook_key_t){ 0 }), "base64");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(the_signature_is_the_standard_one),
        TEST(a_key_has_24_to_64_bytes_in_base64),
    };
    return cmocka_run_group_tests_name("webhook", tests, NULL, NULL);
}
