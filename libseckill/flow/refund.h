/* Records that money which was owed has gone back to its buyer. */
#pragma once

#include "model/order.h"
#include "stores/stores.h"

typedef struct {
    const char *order_id;
    const char *payment_id;    /* NULL for all that the order is owed */
    const int64_t *if_version; /* as for sk_order_check_version */
} sk_refund_t;

/* One transaction, with its webhooks and audit entries; the order itself does not change.
 * SK_CONFLICT if nothing is owed. Without if_version it is safe to repeat. With it, a repeat is
 * SK_CONFLICT too, so that a second operator learns that the money may have gone back twice. */
sk_outcome_t sk_refund(const sk_stores_t *stores, apr_pool_t *pool, const sk_refund_t *refund,
                       sk_order_t *order);
