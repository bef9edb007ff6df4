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

/* Records a parcel from a queue, and settles it in Redis. */
sk_outcome_t sk_record(const sk_stores_t *stores, apr_pool_t *pool, sk_queue_t queue,
                       const sk_parcel_t *parcel);

typedef struct {
    sk_queue_t queue;
    int64_t event_id; /* 0 for all */
    int64_t until_ms; /* by Redis's clock */
    int64_t most;     /* unless 0, it stops once it has recorded as many */
    int64_t count;    /* out: the claims or entries that were recorded */
} sk_queued_work_t;

/* Records what is queued, whoever has taken it. */
sk_outcome_t sk_record_backlog(const sk_stores_t *stores, apr_pool_t *pool,
                               sk_queued_work_t *backlog);

/* The same for all of an event that is queued now. */
sk_outcome_t sk_record_queued(const sk_stores_t *stores, apr_pool_t *pool, sk_queue_t queue,
                              int64_t event_id);
