/* Money that a buyer has paid for an order. */
#pragma once

#include "base/outcome.h"

#include <stdint.h>

#define SK_PAYMENT_ID_SIZE_MAX 255

typedef enum {
    SK_PAYMENT_LATE, /* its order had lost its unit, and it has yet to try for another */
    SK_PAYMENT_APPLIED,
    SK_PAYMENT_REFUND_DUE,
    SK_PAYMENT_STATE_COUNT
} sk_payment_state_t;

typedef struct {
    const char *id; /* as the payment service names it */
    const char *order_id;
    int64_t amount;
    const char *currency;
    sk_payment_state_t state;
    const char *applied_to; /* the order that it paid, or NULL */
} sk_payment_t;

const char *sk_payment_state_name(sk_payment_state_t state);

/* SK_CONFLICT, with its cause, for a payment whose id is stored under another order. */
sk_outcome_t sk_payment_refuse_reuse(void);
