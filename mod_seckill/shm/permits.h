/* A node-wide bound on something scarce. Those who wait for a permit are served in the order of
 * their coming, and each is woken only when its turn has come. The parent returns the permits of a
 * dead child. */
#pragma once

#include <apr_pools.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

#define SK_PERMITS_MAX 256

typedef struct {
    _Atomic pid_t owners[SK_PERMITS_MAX];
    _Atomic uint32_t returns;
    _Atomic int64_t last_taken_ms;
    _Atomic uint64_t waiters[2]; /* a period of time, and how many who came in it still wait */
} sk_permits_t;

/* Any thread. Takes one of limit permits until pool is cleared, waiting up to wait_ms for it. */
bool sk_permits_take(sk_permits_t *permits, apr_pool_t *pool, int64_t limit, int64_t wait_ms);

/* The same, but fails at once if waiters_max are waiting already. All callers on one set of permits
 * must give the same wait_ms, or 0. */
bool sk_permits_queue(sk_permits_t *permits, apr_pool_t *pool, int64_t limit, int64_t wait_ms,
                      int64_t waiters_max);

void sk_permits_forget_child(sk_permits_t *permits, pid_t child);
