#include "base/times.h"
#include "support.h"

#include <apr_strings.h>
#include <stdlib.h>
#include <time.h>

#define NOON_MS INT64_C(1799409600000) /* 2027-01-08T12:00Z */

static int64_t instant(const char *text, bool expect_seconds)
{
    int64_t ms = -1;
    bool in_seconds = !expect_seconds;
    if (sk_instant_parse("effectOn", text, &ms, &in_seconds) != SK_OK)
        fail_msg("\"%s\": %s", text, sk_cause(SK_BAD_REQUEST));
    assert_int_equal(in_seconds, expect_seconds);
    return ms;
}

static void assert_instants_refused(const char *const *texts, size_t count, const char *words)
{
    for (size_t i = 0; i < count; i++) {
        int64_t ms = -1;
        bool in_seconds;
        assert_refused(sk_instant_parse("effectOn", texts[i], &ms, &in_seconds), words);
        assert_int_equal(ms, -1);
    }
}

static int64_t duration(const char *text, int64_t bare_unit_ms)
{
    int64_t ms = -1;
    assert_int_equal(sk_duration_parse("duration", text, bare_unit_ms, &ms), SK_OK);
    return ms;
}

TEST_CASE(every_spelling_of_an_instant_agrees_whatever_the_servers_zone)
{
    static const char *const spellings[] = {
        "2027-01-08T20:00+08:00",   "2027-01-08 20:00:00+0800",  "2027-01-08T20:00+08",
        "2027-01-08T20:00 08:00",   "2027-01-08 20:00:00 +0800", "2027-01-08 20:00  08:00",
        "2027-01-08T12:00:00.000Z", "2027-01-08t12:00z",         "2027-01-08 12:00:00 UTC",
        "2027-01-08T08:30-03:30",   "2027-01-09T02:00+14:00",    "1799409600000",
    };
    setenv("TZ", "PST8PDT", 1);
    tzset();
    for (size_t i = 0; i < COUNT(spellings); i++)
        assert_int_equal(instant(spellings[i], false), NOON_MS);
}

TEST_CASE(fractions_are_cut_to_milliseconds)
{
    assert_int_equal(instant("2027-01-08T12:00:00.5Z", false), NOON_MS + 500);
    assert_int_equal(instant("2027-01-08T12:00:00,05Z", false), NOON_MS + 50);
    assert_int_equal(instant("2027-01-08T12:00:00.12399999999999999999Z", false), NOON_MS + 123);
}

TEST_CASE(small_epochs_are_seconds)
{
    assert_int_equal(instant("1799409600", true), NOON_MS);
    assert_int_equal(instant("99999999999", true), 99999999999000);
    assert_int_equal(instant("100000000000", false), 100000000000);
}

TEST_CASE(a_time_without_an_offset_asks_for_one)
{
    static const char *const texts[] = { "2027-10-31 02:30", "2027-10-31T02:30:00.5", "2027-10-31",
                                         "2027-10-31 02:30 " };
    assert_instants_refused(texts, COUNT(texts), "effectOn has no offset");
}

TEST_CASE(impossible_dates_are_refused)
{
    static const char *const texts[] = {
        "2027-02-29T00:00Z", "2100-02-29T00:00Z", "2027-04-31T00:00Z",
        "2027-13-01T00:00Z", "2027-00-01T00:00Z", "2027-01-00T00:00Z",
        "2027-01-08T24:00Z", "2027-01-08T12:60Z", "2027-01-08T12:00:60Z",
    };
    assert_instants_refused(texts, COUNT(texts), "does not exist");
    assert_int_equal(instant("2028-02-29T00:00Z", false), 1835395200000);
}

TEST_CASE(malformed_instants_are_refused)
{
    static const char *const texts[] = {
        "",
        "now",
        "1e12",
        "1799409600.5",
        "99999999999999999999",
        "08/01/2027 20:00",
        "2027-1-8T20:00Z",
        "2027-01-08T20Z",
        "2027-01-08T20:00:00.Z",
        "2027-01-08T20:00Zx",
        "2027-01-08T20:00+8",
        "2027-01-08T20:00+08:",
        "2027-01-08T20:00+08:60",
        "2027-01-08T20:00+15:00",
        "2027-01-08T20:0008:00",
        "2027-01-08 20:00 CST",
    };
    assert_instants_refused(texts, COUNT(texts), "Write ISO 8601 with an offset");
}

TEST_CASE(instants_end_with_the_year_9999)
{
    static const char *const texts[] = { "-1", "253402300800000", "9223372036854775807",
                                         "1970-01-01T00:00+01:00", "9999-12-31T23:59-01:00" };
    assert_instants_refused(texts, COUNT(texts), "1970 to 9999");
    assert_int_equal(instant("9999-12-31T23:59:59.999Z", false), SK_INSTANT_MAX_MS);
}

TEST_CASE(formatting_clamps_to_the_range)
{
    char text[SK_INSTANT_TEXT_SIZE];
    sk_instant_format(INT64_MIN, text);
    assert_string_equal(text, "1970-01-01T00:00:00.000Z");
    sk_instant_format(INT64_MAX, text);
    assert_string_equal(text, "9999-12-31T23:59:59.999Z");
}

TEST_CASE(any_instant_survives_formatting_at_any_offset)
{
    const int64_t day_ms = 86400000;
    for (int round = 0; round < PROPERTY_ROUNDS; round++) {
        int64_t ms = day_ms + (int64_t)random_below(SK_INSTANT_MAX_MS - 2 * day_ms);
        int offset = (int)random_below(2 * 14 * 60 + 1) - 14 * 60;
        char local[SK_INSTANT_TEXT_SIZE];
        sk_instant_format(ms + offset * INT64_C(60000), local);
        const char *text = apr_psprintf(test_pool, "%.23s%c%02d:%02d", local,
                                        offset < 0 ? '-' : '+', abs(offset) / 60, abs(offset) % 60);
        assert_int_equal(instant(text, false), ms);
    }
}

TEST_CASE(any_damaged_instant_is_in_range_or_refused_by_name)
{
    for (int round = 0; round < PROPERTY_ROUNDS; round++) {
        char text[] = "2027-01-08T20:00:00.123+08:00";
        text[random_below(sizeof text - 1)] = RANDOM_ITEM("0159-+:. TZ\xFF");
        int64_t ms;
        bool in_seconds;
        sk_outcome_t outcome = sk_instant_parse("effectOn", text, &ms, &in_seconds);
        if (outcome == SK_OK)
            assert_in_range(ms, 0, SK_INSTANT_MAX_MS);
        else
            assert_refused(outcome, "effectOn");
    }
}

TEST_CASE(durations_take_their_own_unit_or_the_bare_one)
{
    assert_int_equal(duration("250ms", 1000), 250);
    assert_int_equal(duration("90s", 1), 90000);
    assert_int_equal(duration("10 m", 1), 600000);
    assert_int_equal(duration("2h", 0), 7200000);
    assert_int_equal(duration("3d", 1), 259200000);
    assert_int_equal(duration("600", 1000), 600000);
    assert_int_equal(duration("0", 1), 0);
}

TEST_CASE(malformed_and_endless_durations_are_refused)
{
    static const char *const texts[] = {
        "", "s", "-1s", "+1s", "1.5h", "1h30m", "10M", "5 ", "1w"
    };
    int64_t ms;
    for (size_t i = 0; i < COUNT(texts); i++)
        assert_refused(sk_duration_parse("wait", texts[i], 1, &ms), "wait is not a duration");
    assert_refused(sk_duration_parse("wait", "5", 0, &ms), "and a unit");
    assert_refused(sk_duration_parse("wait", "9223372036854775807d", 1, &ms), "too long");
    assert_refused(sk_duration_parse("wait", "99999999999999999999", 1, &ms), "too long");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(every_spelling_of_an_instant_agrees_whatever_the_servers_zone),
        TEST(fractions_are_cut_to_milliseconds),
        TEST(small_epochs_are_seconds),
        TEST(a_time_without_an_offset_asks_for_one),
        TEST(impossible_dates_are_refused),
        TEST(malformed_instants_are_refused),
        TEST(instants_end_with_the_year_9999),
        TEST(formatting_clamps_to_the_range),
        TEST(any_instant_survives_formatting_at_any_offset),
        TEST(any_damaged_instant_is_in_range_or_refused_by_name),
        TEST(durations_take_their_own_unit_or_the_bare_one),
        TEST(malformed_and_endless_durations_are_refused),
    };
    return cmocka_run_group_tests_name("times", tests, NULL, NULL);
}
