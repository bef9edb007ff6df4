/* Removes a person from every store. Their units stay sold, so all totals stay as they are. */
#pragma once

#include "stores/stores.h"
#include "model/buyer.h"

typedef struct {
    int64_t orders;
    int64_t entries;
} sk_erased_t;

/* person has a key, and a phone if that is the key. SK_CONFLICT, naming the event, if they have an
 * order or an entry in one that is not closed. Safe to repeat. */
sk_outcome_t sk_erase(const sk_stores_t *stores, apr_pool_t *pool, const sk_buyer_t *person,
                      sk_erased_t *erased);
