/* Serves an event's line. Each step is safe to repeat, to kill, and to run in several processes. */
#pragma once

#include "redis/claims.h"
#include "stores/stores.h"

/* Offers free units to the head of the line, one batch, as claims for any recorder. It needs no
 * MySQL. *is_due says whether to call it again soon. A node gives what it has seen of the event,
 * so that a Redis that has gone back in time makes no offer to yesterday's head. */
sk_outcome_t sk_line_grant(sk_redis_t *redis, apr_pool_t *pool, int64_t event_id,
                           sk_log_position_t seen, sk_last_verdict_t last_verdict, bool *is_due);

/* Tells MySQL of one batch of those who have lost because the line has ended. */
sk_outcome_t sk_line_clear(const sk_stores_t *stores, apr_pool_t *pool, int64_t event_id,
                           bool *has_more);

/* For a process that cannot count on any node: records entries, holds a draw that is due, and makes
 * and records grants, until nothing is left that can be done now. */
sk_outcome_t sk_line_catch_up(const sk_stores_t *stores, apr_pool_t *pool, int64_t event_id);

/* The same for a draw that waits for its beacon, which may take seconds to answer. */
sk_outcome_t sk_line_ask_beacon(const sk_stores_t *stores, apr_pool_t *pool, int64_t event_id);
