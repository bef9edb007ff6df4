#include "model/phone.h"
#include "support.h"

#include <apr_strings.h>

#define REFUSED "refused"

typedef struct {
    int country;
    const char *text;
    const char *e164;
} example_t;

static void assert_phone(int country, const char *text, const char *expected)
{
    char e164[SK_PHONE_SIZE];
    const char *found = sk_phone_parse(text, country, e164) ? e164 : REFUSED;
    if (strcmp(found, expected) != 0)
        fail_msg("\"%s\" in country %d is %s, not %s", text, country, found, expected);
}

static void assert_examples(const example_t *examples, size_t count)
{
    for (size_t i = 0; i < count; i++)
        assert_phone(examples[i].country, examples[i].text, examples[i].e164);
}

TEST_CASE(every_spelling_of_a_chinese_mobile_is_one_buyer)
{
    static const char *const spellings[] = {
        "19900000001",
        "+86 199 0000 0001",
        "0086-19900000001",
        "8619900000001",
        "08619900000001",
        " 8619900000001",
        " 19900000001 ",
        "019900000001",
        "+086 19900000001",
        "+0086 19900000001",
        "(+86) 199.0000.0001",
        "( 86)19900000001",
        "[86]19900000001\r\n",
        "１９９０００００００１",
        "（＋８６）　１９９－００００－０００１",
        "199\u20130000\u20110001",
        "\u202A+86\u00A0199 0000 0001\u202C",
    };
    for (size_t i = 0; i < COUNT(spellings); i++)
        assert_phone(86, spellings[i], "+8619900000001");
}

TEST_CASE(what_is_no_mobile_is_refused)
{
    static const char *const texts[] = {
        "",
        " ",
        "+",
        "00",
        "86",
        "+86",
        "1990000000",
        "199000000011",
        "12900000001",
        "29900000001",
        "+8612900000001",
        "010-12345678",
        "868619900000001",
        "++8619900000001",
        "86+19900000001",
        "1990000000l",
        "19900000001,",
        "1.99E+10",
        "19900000001\xFF",
        "19900000001\xEF\xBC",
        "447700900123",
        "+9991234567890123",
        "+1 099 555 0123",
        "1990000000119900000001199000000011990000000119900000001",
    };
    for (size_t i = 0; i < COUNT(texts); i++)
        assert_phone(86, texts[i], REFUSED);
}

TEST_CASE(foreign_numbers_carry_their_country)
{
    static const example_t examples[] = {
        { 86, "+44 7700 900123", "+447700900123" },
        { 86, "+44 (0)7700 900123", "+447700900123" },
        { 86, "0044 7700 900123", "+447700900123" },
        { 86, " 447700900123", "+447700900123" },
        { 86, "+1 (202) 555-0123", "+12025550123" },
        { 86, " 12025550123", "+12025550123" },
        { 86, "+49 171/5550142", "+491715550142" },
        { 86, "+٢٠١٠٠٥٥٥٠١٤٢", "+201005550142" },
        { 86, "+852 5123 4567", "+85251234567" },
        { 86, "+353 085 012 3456", "+353850123456" },
        { 86, "+52 1 222 123 4567", "+522221234567" },
        { 86, "+225 01 23 45 67 89", "+2250123456789" },
        { 44, " 8619900000001", "+8619900000001" },
        { 46, " 447700900123", "+447700900123" },
        { 1, "011 86 199 0000 0001", "+8619900000001" },
    };
    assert_examples(examples, COUNT(examples));
}

TEST_CASE(national_numbers_follow_the_default_country)
{
    static const example_t examples[] = {
        { 44, "07700 900123", "+447700900123" },  { 44, "7700900123", "+447700900123" },
        { 44, "447700900123", "+447700900123" },  { 44, "0447700900123", "+447700900123" },
        { 44, "19900000001", REFUSED },           { 46, "070-123 45 67", "+46701234567" },
        { 46, " 0701234567", "+46701234567" },    { 46, "46701234567", "+46701234567" },
        { 1, "202 555 0123", "+12025550123" },    { 1, "1-202-555-0123", "+12025550123" },
        { 7, "8 912 345-67-89", "+79123456789" }, { 36, "06 20 123 4567", "+36201234567" },
    };
    assert_examples(examples, COUNT(examples));
}

TEST_CASE(a_number_may_start_like_its_calling_code)
{
    static const example_t examples[] = {
        { 91, "9123456789", "+919123456789" }, { 91, "919123456789", "+919123456789" },
        { 7, "7710009998", "+77710009998" },   { 47, "47123456", "+4747123456" },
        { 39, "3912345678", "+393912345678" }, { 55, "55961234567", "+5555961234567" },
    };
    assert_examples(examples, COUNT(examples));
}

TEST_CASE(a_line_with_several_forms_has_one_number_that_lists_the_others)
{
    static const example_t examples[] = {
        { 54, "+541155550142", "+5491155550142" },   { 54, "+54111555550142", "+5491155550142" },
        { 54, "+54351155550142", "+5493515550142" }, { 54, "+54296615550142", "+5492966550142" },
        { 54, "+370861234567", "+37061234567" },
    };
    assert_examples(examples, COUNT(examples));
    for (size_t i = 0; i < COUNT(examples); i++) {
        sk_phone_variants_t variants = sk_phone_variants(examples[i].e164);
        int listed = 0;
        for (int each = 0; each < variants.count; each++)
            listed += strcmp(variants.phones[each], examples[i].text) == 0;
        assert_int_equal(listed, 1);
    }
    assert_int_equal(sk_phone_variants("+8619900000001").count, 0);
}

TEST_CASE(a_leading_space_does_not_send_a_home_number_abroad)
{
    assert_phone(86, " 13800000000", "+8613800000000");
    assert_phone(86, "+13800000000", "+13800000000");
}

TEST_CASE(calling_codes_are_told_from_other_numbers)
{
    static const int codes[] = { 1, 7, 20, 86, 212, 852, 998 };
    static const int others[] = { -86, 0, 8, 12, 77, 85, 100, 861, 1000 };
    for (size_t i = 0; i < COUNT(codes); i++)
        assert_true(sk_phone_is_country(codes[i]));
    for (size_t i = 0; i < COUNT(others); i++)
        assert_false(sk_phone_is_country(others[i]));
}

static const char *respelled(const char *digits)
{
    static const char *const prefixes[] = { "", "86", "086", "0086", "+86", " 86", "（＋86）" };
    static const char *const gaps[] = { "", "", "", " ", "-", ".", "(", ")", "　", "－" };
    const char *text = RANDOM_ITEM(prefixes);
    for (; *digits; digits++) {
        char full_width[] = { '\xEF', '\xBC', (char)(0x90 + *digits - '0'), '\0' };
        char plain[] = { *digits, '\0' };
        const char *gap = RANDOM_ITEM(gaps);
        text = apr_pstrcat(test_pool, text, gap, random_below(4) ? plain : full_width, NULL);
    }
    return text;
}

TEST_CASE(any_respelling_names_the_same_buyer)
{
    for (int round = 0; round < PROPERTY_ROUNDS; round++) {
        uint64_t number = 13000000000 + random_below(7000000000);
        const char *e164 = apr_psprintf(test_pool, "+86%" APR_UINT64_T_FMT, number);
        assert_phone(86, respelled(e164 + 3), e164);
    }
}

TEST_CASE(any_result_is_e164_and_names_itself_in_every_country)
{
    static const char *const pieces[] = { "0",   "00",  "1",    "7",    "8", "44", "86", "39",
                                          "199", "852", "2345", "9876", "+", " ",  "５", "\xE3" };
    static const int countries[] = { 1, 7, 36, 39, 44, 46, 86, 354 };
    int accepted = 0;
    for (int round = 0; round < PROPERTY_ROUNDS; round++) {
        char e164[SK_PHONE_SIZE];
        const char *text = random_text(pieces, COUNT(pieces), 10);
        if (!sk_phone_parse(text, RANDOM_ITEM(countries), e164))
            continue;
        assert_in_range(strlen(e164), 9, 16);
        assert_int_equal(strspn(e164 + 1, "0123456789"), strlen(e164) - 1);
        assert_phone(RANDOM_ITEM(countries), e164, e164);
        accepted++;
    }
    assert_true(accepted > PROPERTY_ROUNDS / 50);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(every_spelling_of_a_chinese_mobile_is_one_buyer),
        TEST(what_is_no_mobile_is_refused),
        TEST(foreign_numbers_carry_their_country),
        TEST(national_numbers_follow_the_default_country),
        TEST(a_number_may_start_like_its_calling_code),
        TEST(a_line_with_several_forms_has_one_number_that_lists_the_others),
        TEST(a_leading_space_does_not_send_a_home_number_abroad),
        TEST(calling_codes_are_told_from_other_numbers),
        TEST(any_respelling_names_the_same_buyer),
        TEST(any_result_is_e164_and_names_itself_in_every_country),
    };
    return cmocka_run_group_tests_name("phone", tests, NULL, NULL);
}
