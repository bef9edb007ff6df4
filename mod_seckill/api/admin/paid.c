/* An operator's word that an order's money has come another way. */
#include "api/admin/admin.h"
#include "api/payments.h"
#include "api/views.h"

#include <apr_strings.h>

sk_outcome_t sk_api_admin_paid(sk_request_t *request)
{
    sk_order_t order;
    const int64_t *if_version;
    sk_payment_t payment = { .id = "", .order_id = request->target };
    SK_TRY(sk_params_text(request->params, "payment", SK_PAYMENT_ID_SIZE_MAX, &payment.id));
    if (!*payment.id)
        payment.id = apr_pstrcat(request->pool, "manual:", request->target, NULL);
    SK_TRY(sk_request_load_order_to_change(request, &if_version, &order));
    SK_TRY(sk_request_follow_order(request, &order));
    /* An operator who marks a paid order again has received no more money, so none is owed. */
    if (sk_order_is_paid(&order)) {
        sk_view_receipt(sk_request_reply(request), &order, NULL);
        return SK_OK;
    }
    if (order.state == SK_ORDER_CANCELLED && order.holds_unit)
        return sk_fail(SK_CONFLICT, "This order was cancelled after its code was shown.");
    payment.amount = order.bill.price;
    payment.currency = order.bill.currency;
    SK_TRY(sk_api_take_payment(request, NULL, &payment, if_version, &order));
    sk_view_receipt(sk_request_reply(request), &order, &payment);
    return SK_OK;
}
