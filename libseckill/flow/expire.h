/* Ends the unpaid orders whose time is over, and releases their units. */
#pragma once

#include "stores/stores.h"

/* Adds their number to *count. With read-only stores it only counts. */
sk_outcome_t sk_expire(const sk_stores_t *stores, apr_pool_t *pool, int64_t event_id,
                       int64_t *count);
