#include "model/hidden_path.h"
#include "model/captcha.h"
#include "model/event_fields.h"
#include "support.h"

#include <stdlib.h>
#include <string.h>

#define EXPIRES_MS INT64_C(1799409660000)

static const sk_terms_t terms = { .id = 7, .secret = "0123456789abcdef0123456789abcdef" };
static const sk_buyer_t buyer = { .key = "account:7", .owner = "owner" };

TEST_CASE(a_path_is_good_until_it_expires_and_only_as_it_was_made)
{
    char path[SK_HIDDEN_PATH_SIZE];
    sk_hidden_path_make(&terms, &buyer, EXPIRES_MS, path);
    assert_true(sk_hidden_path_is_valid(path, &terms, &buyer, EXPIRES_MS - 1));
    assert_false(sk_hidden_path_is_valid(path, &terms, &buyer, EXPIRES_MS));
    for (char *digit = path; *digit; digit++) {
        char right = *digit;
        *digit = right == 'f' ? 'e' : 'f';
        assert_false(sk_hidden_path_is_valid(path, &terms, &buyer, 0));
        *digit = right;
    }
}

TEST_CASE(an_event_without_a_secret_takes_no_path)
{
    const sk_terms_t unguarded = { .id = 7 };
    char path[SK_HIDDEN_PATH_SIZE];
    sk_hidden_path_make(&unguarded, &buyer, EXPIRES_MS, path);
    assert_false(sk_hidden_path_is_valid(path, &unguarded, &buyer, 0));
    assert_false(sk_hidden_path_is_valid(path, &terms, &buyer, 0));
}

TEST_CASE(any_sum_has_the_answer_that_it_asks_for)
{
    for (int round = 0; round < PROPERTY_ROUNDS; round++) {
        sk_captcha_t sum = sk_captcha_make();
        char *rest;
        long left = strtol(sum.question, &rest, 10);
        assert_int_equal(sum.answer, left + strtol(rest, &rest, 10));
        assert_string_equal(rest, "=");
        assert_in_range(sum.answer, 1, 99);
    }
}

TEST_CASE(an_answer_is_read_as_people_type_it)
{
    const char *right[] = { "42", " 42 ", "042", "４２", "\u30004 2" };
    const char *wrong[] = { "", " ", "-42", "4.2", "forty", "99999999999" };
    int answer;
    for (size_t i = 0; i < COUNT(right); i++)
        assert_true(sk_captcha_read_answer(right[i], &answer) && answer == 42);
    for (size_t i = 0; i < COUNT(wrong); i++)
        assert_false(sk_captcha_read_answer(wrong[i], &answer));
}

TEST_CASE(a_stored_guard_that_is_unknown_counts_as_the_strictest)
{
    const char *stored[] = { "0", "1", "2", "3", "-1" };
    const char *expected[] = { "none", "path", "captcha", "captcha", "captcha" };
    const sk_event_field_t *guard = sk_event_fields;
    while (strcmp(guard->name, "guard") != 0)
        guard++;
    for (size_t i = 0; i < COUNT(stored); i++) {
        sk_event_t event;
        sk_event_set(&event, guard, stored[i]);
        assert_string_equal(sk_guard_names[event.terms.guard], expected[i]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_path_is_good_until_it_expires_and_only_as_it_was_made),
        TEST(an_event_without_a_secret_takes_no_path),
        TEST(any_sum_has_the_answer_that_it_asks_for),
        TEST(an_answer_is_read_as_people_type_it),
        TEST(a_stored_guard_that_is_unknown_counts_as_the_strictest),
    };
    return cmocka_run_group_tests_name("guards", tests, NULL, NULL);
}
