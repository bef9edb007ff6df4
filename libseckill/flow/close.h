/* Ends a sale for good. Its orders stay in MySQL, and Redis forgets it. */
#pragma once

#include "stores/stores.h"

/* Safe to repeat. SK_CONFLICT while the event is not at rest; it may then have been paused. */
sk_outcome_t sk_close(const sk_stores_t *stores, apr_pool_t *pool, int64_t event_id);
