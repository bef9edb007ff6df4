/* Copies changes of orders from MySQL to Redis. MySQL remembers which are still to be copied, so a
 * process may die between the two. */
#pragma once

#include "stores/stores.h"

/* Changes of an event that awaits a rebuild are left for a later call. */
sk_outcome_t sk_relay_changes(const sk_stores_t *stores, apr_pool_t *pool);
