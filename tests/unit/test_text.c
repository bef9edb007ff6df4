#include "base/text.h"
#include "support.h"

#include <apr_strings.h>

#define WITH_SIZE(literal) (literal), sizeof(literal) - 1

TEST_CASE(integers_reach_both_ends_of_their_range)
{
    int64_t value;
    assert_true(sk_text_to_integer("-9223372036854775808", INT64_MIN, INT64_MAX, &value));
    assert_int_equal(value, INT64_MIN);
    assert_true(sk_text_to_integer("9223372036854775807", INT64_MIN, INT64_MAX, &value));
    assert_int_equal(value, INT64_MAX);
    assert_true(sk_text_to_integer("010", 10, 10, &value));
    assert_false(sk_text_to_integer("9", 10, 10, &value));
    assert_false(sk_text_to_integer("11", 10, 10, &value));
}

TEST_CASE(an_integer_is_only_digits)
{
    static const char *const texts[] = {
        "",
        "-",
        "--1",
        "+1",
        " 1",
        "1 ",
        "1.0",
        "1e3",
        "0x10",
        "１",
        "9223372036854775808",
        "-9223372036854775809",
    };
    int64_t value = 7;
    for (size_t i = 0; i < COUNT(texts); i++)
        assert_false(sk_text_to_integer(texts[i], INT64_MIN, INT64_MAX, &value));
    assert_int_equal(value, 7);
}

TEST_CASE(malformed_utf8_is_neither_text_nor_a_line)
{
    static const char *const texts[] = { "\x80",         "\xE7\xA7",         "\xC0\xAF",
                                         "\xED\xA0\x80", "\xF4\x90\x80\x80", "\xFF" };
    for (size_t i = 0; i < COUNT(texts); i++) {
        assert_false(sk_text_is_utf8(texts[i], strlen(texts[i])));
        assert_false(sk_text_is_line(texts[i], strlen(texts[i])));
    }
    assert_false(sk_text_is_utf8(WITH_SIZE("a\0b")));
    assert_true(sk_text_is_utf8(WITH_SIZE("秒杀\t🎉\n")));
}

TEST_CASE(a_line_has_no_control_characters)
{
    assert_true(sk_text_is_line(WITH_SIZE("")));
    assert_true(sk_text_is_line(WITH_SIZE("秒杀 🎉")));
    assert_false(sk_text_is_line(WITH_SIZE("a\tb")));
    assert_false(sk_text_is_line(WITH_SIZE("a\0")));
    assert_false(sk_text_is_line(WITH_SIZE("\x7F")));
    assert_false(sk_text_is_line(WITH_SIZE("\xC2\x85")));
}

TEST_CASE(characters_are_code_points)
{
    assert_int_equal(sk_text_characters(WITH_SIZE("aé秒🎉")), 4);
}

TEST_CASE(hex_is_lower_case_and_of_one_length)
{
    assert_true(sk_text_is_hex("09af", 4));
    assert_false(sk_text_is_hex("09AF", 4));
    assert_false(sk_text_is_hex("09a", 4));
    assert_false(sk_text_is_hex("09af0", 4));
    assert_false(sk_text_is_hex("09af-", 4));
}

TEST_CASE(any_prefix_is_the_longest_well_formed_one)
{
    static const char *const pieces[] = { "a", "é", "秒", "🎉", "\xE7", "\x80" };
    for (int round = 0; round < PROPERTY_ROUNDS; round++) {
        const char *text = random_text(pieces, COUNT(pieces), 6);
        size_t limit = random_below(20), size = sk_text_prefix_size(text, limit);
        assert_true(size <= limit && sk_text_is_utf8(text, size));
        for (size_t longer = size + 1; longer <= strnlen(text, limit); longer++)
            assert_false(sk_text_is_utf8(text, longer));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(integers_reach_both_ends_of_their_range),
        TEST(an_integer_is_only_digits),
        TEST(malformed_utf8_is_neither_text_nor_a_line),
        TEST(a_line_has_no_control_characters),
        TEST(characters_are_code_points),
        TEST(hex_is_lower_case_and_of_one_length),
        TEST(any_prefix_is_the_longest_well_formed_one),
    };
    return cmocka_run_group_tests_name("text", tests, NULL, NULL);
}
