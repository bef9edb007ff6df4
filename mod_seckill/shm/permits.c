#include "shm/permits.h"

#include "shm/futex.h"
#include "system/clock.h"

#include <unistd.h>

typedef struct {
    sk_permits_t *permits;
    int index;
} permit_t;

static void give_back(sk_permits_t *permits, int index)
{
    permits->owners[index] = 0;
    permits->returns++;
    sk_futex_wake_all(&permits->returns);
}

static apr_status_t give_back_with_pool(void *baton)
{
    const permit_t *permit = baton;
    give_back(permit->permits, permit->index);
    return APR_SUCCESS;
}

static bool take_if_free(sk_permits_t *permits, apr_pool_t *pool, int64_t limit)
{
    pid_t self = getpid();
    for (int i = 0; i < limit; i++) {
        pid_t nobody = 0;
        if (!atomic_compare_exchange_strong(&permits->owners[i], &nobody, self))
            continue;
        permit_t *permit = apr_palloc(pool, sizeof *permit);
        *permit = (permit_t){ permits, i };
        apr_pool_cleanup_register(pool, permit, give_back_with_pool, apr_pool_cleanup_null);
        return true;
    }
    return false;
}

bool sk_permits_take(sk_permits_t *permits, apr_pool_t *pool, int64_t limit, int64_t wait_ms)
{
    int64_t deadline_ms = sk_clock_steady_ms() + wait_ms;
    for (;;) {
        uint32_t returns = permits->returns;
        if (take_if_free(permits, pool, limit))
            return true;
        int64_t left_ms = deadline_ms - sk_clock_steady_ms();
        if (left_ms <= 0)
            return false;
        sk_futex_wait(&permits->returns, returns, left_ms);
    }
}

void sk_permits_forget_child(sk_permits_t *permits, pid_t child)
{
    for (int i = 0; i < SK_PERMITS_MAX; i++)
        if (permits->owners[i] == child)
            give_back(permits, i);
}
