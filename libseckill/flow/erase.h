/* Removes a person from every store. Their units stay sold, so all totals stay as they are. */
#pragma once

#include "stores/stores.h"

/* SK_CONFLICT, naming the event, if they have an order in one that is not closed. Safe to repeat.
 */
sk_outcome_t sk_erase(const sk_stores_t *stores, apr_pool_t *pool, const char *phone,
                      int64_t *order_count);
