/* Ends the unpaid orders whose time is over, and releases their units. */
#pragma once

#include "model/order.h"
#include "stores/stores.h"

/* Does nothing if MySQL has it as paid, or as expired already. */
sk_outcome_t sk_expire_order(const sk_stores_t *stores, apr_pool_t *pool, const sk_order_t *order);

/* Adds their number to *count. With read-only stores it only counts. */
sk_outcome_t sk_expire(const sk_stores_t *stores, apr_pool_t *pool, int64_t event_id,
                       int64_t *count);
