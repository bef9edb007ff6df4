/* The confirm step: claims become orders. Any number of processes may record the same claims. */
#pragma once

#include "stores/stores.h"
#include "redis/queue.h"

typedef struct {
    bool fenced;  /* the parcel's generation is over, and nothing was stored */
    bool clashed; /* MySQL's keys rejected a claim, so Redis is behind */
} sk_recording_t;

/* One transaction. Unless it is fenced, the parcel's orders are then MySQL's verdicts. After a
 * failure the commit may have landed: record again, and never release the units. */
sk_outcome_t sk_record_in_mysql(const sk_stores_t *stores, apr_pool_t *pool, sk_parcel_t *parcel,
                                sk_recording_t *recording);

/* Records a parcel, and settles it in Redis. */
sk_outcome_t sk_record(const sk_stores_t *stores, apr_pool_t *pool, sk_parcel_t *parcel);

/* Records an event's queue entries up to Redis's time until_ms, whoever has taken them, and adds
 * the number of their claims to *count. An event_id of 0 means all. */
sk_outcome_t sk_record_backlog(const sk_stores_t *stores, apr_pool_t *pool, int64_t event_id,
                               int64_t until_ms, int64_t *count);

/* The same for all that is queued now. */
sk_outcome_t sk_record_queued(const sk_stores_t *stores, apr_pool_t *pool, int64_t event_id);
