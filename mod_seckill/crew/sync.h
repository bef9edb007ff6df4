/* Copies events, counts, winners and the clock from Redis onto the board, and raises the marks. */
#pragma once

#include "redis/connection.h"

/* Any thread. When it returns, the board is at least as new as the call. */
sk_outcome_t sk_sync_now(sk_redis_t *redis, apr_pool_t *pool);
