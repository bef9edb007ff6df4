/* The line of waiters is the kernel's queue on a futex. A returned permit is *passed* to the first
 * of them. If it were simply freed, a newcomer would often take it before that waiter had woken,
 * and send the waiter to the back of the line again and again. */
#include "shm/permits.h"

#include "shm/futex.h"
#include "system/clock.h"

#include <unistd.h>

#define NOBODY 0
#define PASSED (-1)

typedef struct {
    sk_permits_t *permits;
    int index;
} permit_t;

static bool change_owner(sk_permits_t *permits, int index, pid_t from, pid_t to)
{
    return permits->owners[index] == from &&
           atomic_compare_exchange_strong(&permits->owners[index], &from, to);
}

/* Not the caller's own permit: a waiter takes the first passed one that it finds, and may have left
 * another in its place, for which nobody would ever be woken. */
static void free_first_passed(sk_permits_t *permits)
{
    for (int i = 0; i < SK_PERMITS_MAX; i++)
        if (change_owner(permits, i, PASSED, NOBODY))
            return;
}

static void give_back(sk_permits_t *permits, int index, pid_t owner)
{
    if (!change_owner(permits, index, owner, PASSED) || sk_futex_wake_one(&permits->returns))
        return;
    free_first_passed(permits);
    /* For a thread that has seen no free permit a moment ago, and is just falling asleep. */
    permits->returns++;
    sk_futex_wake_one(&permits->returns);
}

static apr_status_t give_back_with_pool(void *baton)
{
    const permit_t *permit = baton;
    give_back(permit->permits, permit->index, getpid());
    return APR_SUCCESS;
}

static bool take_from(sk_permits_t *permits, apr_pool_t *pool, int64_t limit, pid_t owner)
{
    pid_t self = getpid();
    for (int i = 0; i < limit; i++) {
        if (!change_owner(permits, i, owner, self))
            continue;
        permit_t *permit = apr_palloc(pool, sizeof *permit);
        *permit = (permit_t){ permits, i };
        apr_pool_cleanup_register(pool, permit, give_back_with_pool, apr_pool_cleanup_null);
        permits->last_taken_ms = sk_clock_steady_ms();
        return true;
    }
    return false;
}

bool sk_permits_take(sk_permits_t *permits, apr_pool_t *pool, int64_t limit, int64_t wait_ms)
{
    int64_t deadline_ms = sk_clock_steady_ms() + wait_ms;
    for (;;) {
        uint32_t returns = permits->returns;
        if (take_from(permits, pool, limit, NOBODY))
            return true;
        int64_t left_ms = deadline_ms - sk_clock_steady_ms();
        if (left_ms <= 0)
            return false;
        if (sk_futex_wait(&permits->returns, returns, left_ms) &&
            take_from(permits, pool, limit, PASSED))
            return true;
    }
}

/* Waiters are counted by the period in which they came, which is as long as the longest wait. Those
 * of a child that was killed never count themselves out, but two periods later they are forgotten.
 */
static uint32_t waiters_of(uint64_t tally, uint32_t period)
{
    return tally >> 32 == period ? (uint32_t)tally : 0;
}

static bool join_line(sk_permits_t *permits, uint32_t period, int64_t waiters_max)
{
    int64_t earlier = waiters_of(permits->waiters[(period - 1) % 2], period - 1);
    _Atomic uint64_t *tally = &permits->waiters[period % 2];
    for (uint64_t seen = *tally; earlier + waiters_of(seen, period) < waiters_max;)
        if (atomic_compare_exchange_weak(tally, &seen,
                                         (uint64_t)period << 32 | (waiters_of(seen, period) + 1)))
            return true;
    return false;
}

static void leave_line(sk_permits_t *permits, uint32_t period)
{
    _Atomic uint64_t *tally = &permits->waiters[period % 2];
    for (uint64_t seen = *tally; waiters_of(seen, period) > 0;)
        if (atomic_compare_exchange_weak(tally, &seen, seen - 1))
            return;
}

bool sk_permits_queue(sk_permits_t *permits, apr_pool_t *pool, int64_t limit, int64_t wait_ms,
                      int64_t waiters_max)
{
    bool is_taken = take_from(permits, pool, limit, NOBODY);
    if (is_taken || wait_ms == 0)
        return is_taken;
    uint32_t period = (uint32_t)(sk_clock_steady_ms() / wait_ms);
    if (!join_line(permits, period, waiters_max))
        return false;
    is_taken = sk_permits_take(permits, pool, limit, wait_ms);
    leave_line(permits, period);
    return is_taken;
}

void sk_permits_forget_child(sk_permits_t *permits, pid_t child)
{
    for (int i = 0; i < SK_PERMITS_MAX; i++) {
        give_back(permits, i, PASSED); /* it may have been passed to that child */
        give_back(permits, i, child);
    }
}
