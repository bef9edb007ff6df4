/* Pausing. An event is paused while either store says so: a pause in Redis stops it at
 * once, and the next publication moves that pause into MySQL. All of these are safe to repeat. */
#pragma once

#include "flow/event_change.h"

/* Needs only Redis, and goes by the version that Redis has. */
sk_outcome_t sk_pause_in_redis(const sk_stores_t *stores, apr_pool_t *pool,
                               sk_event_target_t target);

/* Needs only MySQL. On success event is the result. */
sk_outcome_t sk_pause_in_mysql(const sk_stores_t *stores, apr_pool_t *pool,
                               sk_event_target_t target, sk_event_t *event);

sk_outcome_t sk_pause_resume(const sk_stores_t *stores, apr_pool_t *pool, sk_event_target_t target);
