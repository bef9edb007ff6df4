#include "model/draw.h"
#include "model/entry.h"
#include "support.h"

#include <stdio.h>

#define ENTRANTS 8
#define DRAWS 4000
/* Of chi-squared with 49 degrees of freedom, passed once in 10,000 times by chance. Each draw fills
 * every row and column once, which widens the statistic by ENTRANTS / (ENTRANTS - 1). */
#define CHANCE_MAX (94.6 * ENTRANTS / (ENTRANTS - 1))

static void random_hex(char *text, size_t size)
{
    for (size_t i = 0; i + 1 < size; i++)
        text[i] = "0123456789abcdef"[random_below(16)];
    text[size - 1] = '\0';
}

/* Ids grow with the order of entering, so a lot that leaned on either would show it. */
static void hold_draw(char positions[ENTRANTS][SK_POSITION_SIZE])
{
    sk_draw_t draw = { .stage = SK_DRAW_LISTED };
    random_hex(draw.secret, sizeof draw.secret);
    sk_draw_reveal(&draw);
    for (int i = 0; i < ENTRANTS; i++) {
        sk_entry_t entry = { .entered_at_ms = 1000 + i };
        snprintf(entry.id, sizeof entry.id, "%032x", (unsigned)i);
        sk_entry_position(&entry, draw.seed, positions[i]);
    }
}

/* How far the ranks that each entrant got are from even. In rigged_percent of the draws, the first
 * to enter is put first. */
static double unevenness(uint64_t rigged_percent)
{
    int times[ENTRANTS][ENTRANTS] = { 0 };
    for (int round = 0; round < DRAWS; round++) {
        char positions[ENTRANTS][SK_POSITION_SIZE];
        hold_draw(positions);
        if (random_below(100) < rigged_percent)
            positions[0][0] = '\0';
        for (int i = 0; i < ENTRANTS; i++) {
            int rank = 0;
            for (int other = 0; other < ENTRANTS; other++)
                rank += strcmp(positions[other], positions[i]) < 0;
            times[i][rank]++;
        }
    }
    double sum = 0, even = (double)DRAWS / ENTRANTS;
    for (int i = 0; i < ENTRANTS; i++)
        for (int rank = 0; rank < ENTRANTS; rank++)
            sum += (times[i][rank] - even) * (times[i][rank] - even) / even;
    return sum;
}

TEST_CASE(the_order_of_entering_does_not_move_the_odds)
{
    assert_true(unevenness(0) < CHANCE_MAX);
}

TEST_CASE(a_lot_that_favours_the_first_in_one_draw_of_ten_would_be_noticed)
{
    assert_true(unevenness(10) > CHANCE_MAX);
}

TEST_CASE(the_round_is_the_first_that_is_half_a_minute_ahead)
{
    for (int i = 0; i < PROPERTY_ROUNDS; i++) {
        sk_beacon_t beacon = { .genesis_ms = 1000,
                               .period_ms = 1000 * (1 + (int)random_below(60)) };
        int64_t now_ms = 500 * (int64_t)random_below(100000);
        sk_beacon_fix_round(&beacon, now_ms);
        assert_in_range(sk_beacon_round_ms(&beacon) - now_ms, 30000, 30000 + beacon.period_ms - 1);
    }
}

TEST_CASE(a_reply_of_any_other_shape_is_refused)
{
    static const char *const replies[] = {
        "",
        "null",
        "[7]",
        "<html>",
        "{\"round\":7}",
        "{\"round\":7,\"signature\":7,\"randomness\":null}",
        "{\"round\":7,\"signature\":\"abc\",\"randomness\":\"\"}",
        "{\"genesis_time\":1,\"period\":0}",
        "{\"genesis_time\":\"1\",\"period\":3}",
        "{\"genesis_time\":99999999999999999999,\"period\":3}",
    };
    for (size_t i = 0; i < COUNT(replies); i++) {
        sk_beacon_t beacon = { .round = 7 };
        assert_int_equal(sk_beacon_read_info(&beacon, replies[i]), SK_UNAVAILABLE);
        assert_int_equal(sk_beacon_read_round(&beacon, replies[i]), SK_UNAVAILABLE);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(the_order_of_entering_does_not_move_the_odds),
        TEST(a_lot_that_favours_the_first_in_one_draw_of_ten_would_be_noticed),
        TEST(the_round_is_the_first_that_is_half_a_minute_ahead),
        TEST(a_reply_of_any_other_shape_is_refused),
    };
    return cmocka_run_group_tests_name("draw", tests, NULL, NULL);
}
