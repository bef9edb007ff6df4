#include "model/payment.h"

const char *sk_payment_state_name(sk_payment_state_t state)
{
    static const char *const names[] = { [SK_PAYMENT_LATE] = "late",
                                         [SK_PAYMENT_APPLIED] = "applied",
                                         [SK_PAYMENT_REFUND_DUE] = "refund_due" };
    return names[state];
}

sk_outcome_t sk_payment_refuse_reuse(void)
{
    return sk_fail(SK_CONFLICT, "payment has already been used for another order.");
}
