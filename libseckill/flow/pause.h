/* Pausing. An event is paused while either store says so: a pause in Redis stops it at
 * once, and the next publication moves that pause into MySQL. All of these are safe to repeat. */
#pragma once

#include "stores/stores.h"

/* Needs only Redis. */
sk_outcome_t sk_pause_in_redis(const sk_stores_t *stores, apr_pool_t *pool, int64_t event_id);

/* Needs only MySQL. */
sk_outcome_t sk_pause_in_mysql(const sk_stores_t *stores, apr_pool_t *pool, int64_t event_id);

sk_outcome_t sk_pause_resume(const sk_stores_t *stores, apr_pool_t *pool, int64_t event_id);
