/* A node-wide bound on something scarce. The parent returns the permits of a dead child. */
#pragma once

#include <apr_pools.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

#define SK_PERMITS_MAX 256

typedef struct {
    _Atomic pid_t owners[SK_PERMITS_MAX];
    _Atomic uint32_t returns;
} sk_permits_t;

/* Any thread. Takes one of limit permits until pool is cleared, waiting up to wait_ms for it. */
bool sk_permits_take(sk_permits_t *permits, apr_pool_t *pool, int64_t limit, int64_t wait_ms);

void sk_permits_forget_child(sk_permits_t *permits, pid_t child);
