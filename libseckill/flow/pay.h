/* Takes payments. Every step is safe to repeat, and to run several times at once.
 *
 * A payment that comes after its order has lost its unit is stored as late. The caller then claims
 * a unit for the buyer like anybody else, and concludes. Only then does the shop hear of it, so it
 * never refunds money that goes on to buy a unit. */
#pragma once

#include "stores/stores.h"
#include "model/order.h"
#include "model/payment.h"

/* Stores the payment and fills in its state; order is the one that it names. SK_BAD_REQUEST if its
 * amount or currency is not that order's. */
sk_outcome_t sk_pay(const sk_stores_t *stores, apr_pool_t *pool, sk_payment_t *payment,
                    bool audited, sk_order_t *order);

/* Applies a late payment to the order successor_id, if that is the same buyer's and unpaid. If not,
 * or if it is NULL, a refund is due. */
sk_outcome_t sk_pay_conclude(const sk_stores_t *stores, apr_pool_t *pool, sk_payment_t *payment,
                             const char *successor_id);

/* Concludes the late payments whose notice failed half-way, and has not been sent again. */
sk_outcome_t sk_pay_conclude_stranded(const sk_stores_t *stores, apr_pool_t *pool);
