/* Copies changes of orders from MySQL to Redis. MySQL remembers which are still to be copied, so a
 * process may die between the two. */
#pragma once

#include "model/order.h"
#include "stores/stores.h"

/* Changes of an event that awaits a rebuild are left for a later call. */
sk_outcome_t sk_relay_changes(const sk_stores_t *stores, apr_pool_t *pool);

/* Copies one order as it was just committed, if Redis can be told now. It needs no MySQL, and costs
 * no commit: the next sk_relay_changes copies it again, and notes that with many others. */
void sk_relay_order(const sk_stores_t *stores, apr_pool_t *pool, const sk_order_t *order);
