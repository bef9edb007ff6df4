#include "base/throttle.h"
#include "support.h"

#define WINDOW_MS 1000

static sk_throttle_t throttle;

static int64_t spend(uint64_t client, int64_t limit, int64_t now_ms)
{
    return sk_throttle_spend(&throttle, &client, sizeof client, limit, WINDOW_MS, now_ms);
}

static int spend_all(uint64_t client, int64_t limit, int64_t now_ms)
{
    int allowed = 0;
    while (spend(client, limit, now_ms) == 0)
        allowed++;
    return allowed;
}

TEST_CASE(room_returns_as_the_window_slides)
{
    memset(&throttle, 0, sizeof throttle);
    assert_int_equal(spend_all(1, 10, 999), 10);
    assert_int_equal(spend_all(1, 10, 1000), 0);
    assert_int_equal(spend_all(1, 10, 1500), 5);
    assert_int_equal(spend_all(2, 10, 1500), 10);
    assert_int_equal(spend_all(1, 10, 3000), 10);
}

TEST_CASE(the_wait_is_neither_too_short_nor_too_long)
{
    memset(&throttle, 0, sizeof throttle);
    for (int64_t limit = 1, now_ms = 0; limit <= 40; limit++)
        for (int round = 0; round < 500; round++) {
            now_ms += (int64_t)random_below(WINDOW_MS / limit);
            int64_t wait_ms = spend(limit, limit, now_ms);
            if (wait_ms == 0)
                continue;
            now_ms += wait_ms;
            assert_int_equal(spend(limit, limit, now_ms - 1), 1);
            assert_int_equal(spend(limit, limit, now_ms), 0);
        }
}

TEST_CASE(a_thread_with_an_older_time_does_not_reset_the_count)
{
    memset(&throttle, 0, sizeof throttle);
    assert_int_equal(spend_all(1, 10000, 5000), 10000);
    assert_int_equal(spend_all(1, 10000, 4999), 0);
}

TEST_CASE(a_flood_of_newcomers_frees_nobody_and_is_let_in)
{
    memset(&throttle, 0, sizeof throttle);
    spend_all(0, 5, 0);
    for (uint64_t client = 1; client < 4 * SK_THROTTLE_ROWS * SK_THROTTLE_ROW_PLACES; client++)
        assert_int_equal(spend(client, 5, 0), 0);
    assert_int_equal(spend_all(0, 5, 0), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(room_returns_as_the_window_slides),
        TEST(the_wait_is_neither_too_short_nor_too_long),
        TEST(a_thread_with_an_older_time_does_not_reset_the_count),
        TEST(a_flood_of_newcomers_frees_nobody_and_is_let_in),
    };
    return cmocka_run_group_tests_name("throttle", tests, NULL, NULL);
}
