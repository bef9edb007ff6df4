/* Payments: a payment service's signed notice, or an operator's word. */
#include "api/api.h"
#include "api/ask.h"
#include "config.h"
#include "flow/pay.h"
#include "http/body.h"
#include "system/clock.h"

#include <apr_strings.h>

/* Leaves *successor_id NULL if no unit is to be had. */
static sk_outcome_t claim_again(sk_request_t *request, const sk_order_t *late,
                                const char **successor_id)
{
    sk_ask_t ask = { .event_id = late->event_id, .buyer = late->buyer };
    sk_snapshot_t snapshot;
    sk_order_t successor;
    *successor_id = NULL;
    if (!late->buyer.owner[0])
        return SK_OK; /* the buyer has been erased */
    sk_outcome_t outcome = sk_gate_find(ask.event_id, &snapshot, NULL);
    if (outcome == SK_OK)
        outcome = sk_ask(&ask, &snapshot, &successor);
    /* Anything but a 2xx makes the payment service send its notice again. */
    if (outcome == SK_UNAVAILABLE || outcome == SK_BUSY ||
        (outcome == SK_OK && successor.state == SK_ORDER_QUEUED))
        return SK_UNAVAILABLE;
    /* Redis has yet to hear that the late order has given up its unit. */
    if (outcome == SK_OK && strcmp(successor.id, late->id) == 0)
        return SK_UNAVAILABLE;
    if (outcome == SK_OK)
        *successor_id = apr_pstrdup(request->pool, successor.id);
    return SK_OK;
}

static sk_outcome_t conclude_late(sk_request_t *request, const sk_order_t *late,
                                  sk_payment_t *payment)
{
    const char *actor = request->stores.actor, *successor_id;
    sk_request_close_stores(request, SK_OK); /* the claim may outlast an idle connection */
    SK_TRY(claim_again(request, late, &successor_id));
    SK_TRY(sk_request_open_stores(request));
    request->stores.actor = actor;
    return sk_pay_conclude(&request->stores, request->pool, payment, successor_id);
}

/* The payment service is not the buyer, so the reply has no code. */
static void write_receipt(sk_request_t *request, const sk_order_t *order, bool is_refund_due)
{
    json_object *reply = sk_request_reply(request);
    sk_json_set_text(reply, "order", order->id);
    sk_json_set_text(reply, "state", sk_order_state_name(order->state));
    sk_json_set_boolean(reply, "refundDue", is_refund_due);
}

static sk_outcome_t take(sk_request_t *request, sk_payment_t *payment, bool audited)
{
    sk_order_t order;
    SK_TRY(sk_pay(&request->stores, request->pool, payment, audited, &order));
    if (payment->state == SK_PAYMENT_LATE)
        SK_TRY(conclude_late(request, &order, payment));
    SK_TRY(sk_request_load_order(
        request, payment->applied_to ? payment->applied_to : payment->order_id, &order));
    write_receipt(request, &order, payment->state == SK_PAYMENT_REFUND_DUE);
    sk_json_set_text(request->reply, "payment", payment->id);
    return SK_OK;
}

static sk_outcome_t check_signature(const sk_request_t *request, const sk_body_t *body)
{
    const apr_table_t *headers = request->r->headers_in;
    if (!sk_config.payment_key.size)
        return sk_fail(SK_BAD_SIGNATURE,
                       "No notice can be checked: SeckillPaymentSecretFile is not set.");
    sk_webhook_t notice = { apr_table_get(headers, "webhook-id"),
                            apr_table_get(headers, "webhook-timestamp"),
                            apr_table_get(headers, "webhook-signature"), body->bytes, body->size };
    return sk_webhook_verify(request->pool, &sk_config.payment_key, &notice, sk_clock_wall_ms());
}

/* Only the body is signed, so the query is not read. Standard Webhooks wraps its fields in data. */
static sk_outcome_t read_notice(sk_request_t *request, const sk_body_t *body, sk_params_t **params)
{
    *params = sk_params_make(request->pool);
    SK_TRY(sk_params_add_json(*params, body->bytes, body->size));
    json_object *data =
        json_object_object_get(sk_json_own(request->pool, json_tokener_parse(body->bytes)), "data");
    if (sk_params_has(*params, "order") || !json_object_is_type(data, json_type_object))
        return SK_OK;
    *params = sk_params_make(request->pool);
    sk_params_add_object(*params, data);
    return SK_OK;
}

static sk_outcome_t read_payment(const sk_params_t *params, sk_payment_t *payment,
                                 char currency[SK_CURRENCY_SIZE])
{
    static const char *const required[] = { "order", "payment", "amount", "currency" };
    for (size_t i = 0; i < sizeof required / sizeof *required; i++)
        SK_TRY(sk_params_require(params, required[i]));
    SK_TRY(sk_params_text(params, "order", SK_BODY_MAX, &payment->order_id));
    SK_TRY(sk_params_text(params, "payment", SK_PAYMENT_ID_SIZE_MAX, &payment->id));
    SK_TRY(sk_params_integer(params, "amount", 0, SK_PRICE_MAX, &payment->amount));
    return sk_params_currency(params, currency);
}

sk_outcome_t sk_api_payments(sk_request_t *request)
{
    sk_body_t body;
    sk_params_t *params;
    char currency[SK_CURRENCY_SIZE];
    sk_payment_t payment = { .currency = currency };
    sk_order_t order;
    SK_TRY(sk_body_read(request->r, SK_BODY_MAX, "16 KiB", &body));
    SK_TRY(check_signature(request, &body));
    SK_TRY(read_notice(request, &body, &params));
    SK_TRY(read_payment(params, &payment, currency));
    SK_TRY(sk_request_load_order(request, payment.order_id, &order));
    request->stores.actor = "payment service";
    return take(request, &payment, false);
}

sk_outcome_t sk_api_admin_paid(sk_request_t *request)
{
    sk_order_t order;
    sk_payment_t payment = { .id = "", .order_id = request->target };
    SK_TRY(sk_params_text(request->params, "payment", SK_PAYMENT_ID_SIZE_MAX, &payment.id));
    if (!*payment.id)
        payment.id = apr_pstrcat(request->pool, "manual:", request->target, NULL);
    SK_TRY(sk_request_load_order(request, request->target, &order));
    SK_TRY(sk_request_follow_order(request, &order));
    /* Saying so again is no second payment. */
    if (sk_order_is_paid(&order)) {
        write_receipt(request, &order, false);
        return SK_OK;
    }
    if (order.state == SK_ORDER_CANCELLED && order.holds_unit)
        return sk_fail(SK_CONFLICT, "This order was cancelled after its code was shown.");
    payment.amount = order.bill.price;
    payment.currency = order.bill.currency;
    return take(request, &payment, true);
}
