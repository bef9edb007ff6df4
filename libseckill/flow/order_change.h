/* Changes the state of an order. */
#pragma once

#include "stores/stores.h"
#include "model/order.h"

typedef struct {
    const char *order_id;
    sk_order_step_t step;
    const char *reason;
    bool audited; /* an operator asked for it */
} sk_order_change_t;

/* Within a transaction in which the order is locked: takes the step, with its history and its
 * messages. A step that has been taken already does nothing. */
sk_outcome_t sk_order_change_locked(const sk_stores_t *stores, apr_pool_t *pool,
                                    const sk_order_change_t *change, sk_order_t *order);

/* The same for a change that keeps the state, such as a new address. audit_action may be NULL. */
sk_outcome_t sk_order_amend_locked(const sk_stores_t *stores, apr_pool_t *pool, const char *reason,
                                   const char *audit_action, sk_order_t *order);

/* The whole change; order is the result. It stands once MySQL has it, so Redis may be down.
 * if_version is as for sk_order_check_version. */
sk_outcome_t sk_order_change(const sk_stores_t *stores, apr_pool_t *pool,
                             const sk_order_change_t *change, const int64_t *if_version,
                             sk_order_t *order);

/* Sends the order's code by SMS, or its state to the shop, once more. */
sk_outcome_t sk_order_resend(const sk_stores_t *stores, apr_pool_t *pool, const sk_order_t *order,
                             sk_channel_t channel);
