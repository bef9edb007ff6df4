/* Queued entries become rows. Any number of processes may record the same ones. */
#pragma once

#include "redis/queue.h"
#include "stores/stores.h"

/* Records a parcel in one transaction, and settles it in Redis. SK_BUSY, with the parcel still
 * queued, if MySQL expects another copy of the event than this Redis has. */
sk_outcome_t sk_record_entries(const sk_stores_t *stores, apr_pool_t *pool,
                               const sk_parcel_t *parcel);
