/* A payment service's signed notice. */
#include "api/payments.h"

#include "api/api.h"
#include "api/views.h"
#include "base/text.h"
#include "config.h"
#include "flow/pay.h"
#include "http/body.h"
#include "stores/relay.h"
#include "system/clock.h"

#include <string.h>

#define LATE_PAYMENT_MS 2500 /* outlasts a reopening and a commit */

static sk_outcome_t check_signature(const sk_request_t *request, const sk_body_t *body)
{
    const apr_table_t *headers = request->r->headers_in;
    if (!sk_config.payment_keys.count)
        return sk_fail(SK_BAD_SIGNATURE,
                       "No notice can be checked: SeckillPaymentSecretFile is not set.");
    sk_webhook_t notice = { apr_table_get(headers, "webhook-id"),
                            apr_table_get(headers, "webhook-timestamp"),
                            apr_table_get(headers, "webhook-signature"), body->bytes, body->size };
    return sk_webhook_verify(request->pool, &sk_config.payment_keys, &notice, sk_clock_wall_ms());
}

/* Only the body is signed, so the query is not read. Standard Webhooks wraps its fields in data,
 * and sends every type of event to one address. *params is NULL for a type that brings no money. */
static sk_outcome_t read_notice(sk_request_t *request, const sk_body_t *body, sk_params_t **params)
{
    *params = sk_params_make(request->pool);
    SK_TRY(sk_params_add_json(*params, body->bytes, body->size));
    json_object *notice = sk_json_own(request->pool, json_tokener_parse(body->bytes));
    json_object *data = json_object_object_get(notice, "data");
    const char *type = json_object_get_string(json_object_object_get(notice, "type"));
    if (type && *type && !sk_payment_type_pays(type, sk_config.payment_types)) {
        *params = NULL;
    } else if (!sk_params_has(*params, "order") && json_object_is_type(data, json_type_object)) {
        *params = sk_params_make(request->pool);
        sk_params_add_object(*params, data);
    }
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
    return sk_params_currency(params, "currency", currency);
}

static sk_outcome_t open_stores_as(sk_request_t *request, const char *actor)
{
    SK_TRY(sk_request_open_stores(request));
    if (actor)
        request->stores.actor = actor;
    return SK_OK;
}

/* Finding a unit may take seconds, so it has a small share of its own. The payment is stored by
 * now, and "busy" would say that nothing has happened. */
static sk_outcome_t pay_late(sk_request_t *request, const char *actor, sk_payment_t *payment,
                             sk_order_t *order)
{
    sk_request_close_stores(request, SK_OK);
    request->share = SK_SHARE_LATE_PAYMENTS;
    if (open_stores_as(request, actor) != SK_OK)
        return SK_UNAVAILABLE;
    request->stores.deadline_ms = sk_clock_steady_ms() + LATE_PAYMENT_MS;
    return sk_pay_late(&request->stores, request->pool, payment, order);
}

sk_outcome_t sk_api_take_payment(sk_request_t *request, const char *actor, sk_payment_t *payment,
                                 const int64_t *if_version, sk_order_t *order)
{
    SK_TRY(open_stores_as(request, actor));
    SK_TRY(sk_pay(&request->stores, request->pool, payment, !actor, if_version, order));
    if (payment->state == SK_PAYMENT_LATE)
        SK_TRY(pay_late(request, actor, payment, order));
    /* The next payment can use the MySQL connection while this one talks to Redis. */
    sk_request_close_stores(request, SK_OK);
    sk_request_redis(request);
    sk_relay_order(&request->stores, request->pool, order);
    return SK_OK;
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
    if (!params) {
        sk_json_set_boolean(sk_request_reply(request), "ignored", true);
        return SK_OK;
    }
    SK_TRY(read_payment(params, &payment, currency));
    if (!sk_text_is_hex(payment.order_id, SK_TOKEN_DIGITS))
        return SK_NO_ORDER;
    request->share = SK_SHARE_PAYMENTS;
    SK_TRY(sk_api_take_payment(request, "payment service", &payment, NULL, &order));
    sk_view_receipt(sk_request_reply(request), &order, &payment);
    return SK_OK;
}
