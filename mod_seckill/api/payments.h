/* What a payment service's notice and an operator's word have in common. */
#pragma once

#include "http/request.h"
#include "model/payment.h"

/* Stores the payment, which ends up applied or owed back. order is the one that it has paid, or
 * else the one that it names. actor is NULL for an operator, whose payment is audited. */
sk_outcome_t sk_api_take_payment(sk_request_t *request, const char *actor, sk_payment_t *payment,
                                 const int64_t *if_version, sk_order_t *order);
