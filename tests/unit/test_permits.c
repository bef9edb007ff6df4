/* The test stands in for the kernel's futex, so that it decides where each thread is overtaken. */
#include "../../mod_seckill/shm/futex.h"
#include "../../mod_seckill/shm/permits.h"
#include "support.h"
#include "system/pool.h"

#define LIMIT 2
#define WAIT_MS 1000

static sk_permits_t permits;
static enum {
    WAITER_ASLEEP,
    WAITER_WOKEN,
    WAITER_SERVED
} waiter;

bool sk_futex_wait(_Atomic uint32_t *word, uint32_t expected, int64_t timeout_ms)
{
    (void)word;
    (void)expected;
    (void)timeout_ms;
    return true;
}

/* The first call wakes the only waiter. That runs during the second, which finds nobody asleep. */
bool sk_futex_wake_one(_Atomic uint32_t *word)
{
    (void)word;
    if (waiter == WAITER_ASLEEP) {
        waiter = WAITER_WOKEN;
        return true;
    }
    if (waiter == WAITER_WOKEN) {
        waiter = WAITER_SERVED;
        assert_true(sk_permits_take(&permits, test_pool, LIMIT, WAIT_MS));
    }
    return false;
}

TEST_CASE(no_permit_is_lost_when_a_waiter_takes_another_than_was_passed_to_it)
{
    apr_pool_t *first = sk_pool_make(test_pool), *second = sk_pool_make(test_pool);
    assert_true(sk_permits_take(&permits, first, LIMIT, 0));
    assert_true(sk_permits_take(&permits, second, LIMIT, 0));

    apr_pool_destroy(second);
    apr_pool_destroy(first);

    assert_int_equal(waiter, WAITER_SERVED);
    assert_true(sk_permits_take(&permits, test_pool, LIMIT, 0));
    assert_false(sk_permits_take(&permits, test_pool, LIMIT, 0));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(no_permit_is_lost_when_a_waiter_takes_another_than_was_passed_to_it),
    };
    return cmocka_run_group_tests_name("permits", tests, NULL, NULL);
}
