/* Helping a buyer: finding, resending, cancelling and erasing. */
#include "api/admin/admin.h"
#include "api/views.h"
#include "flow/order_change.h"
#include "flow/erase.h"
#include "mysql/history.h"
#include "mysql/lookup.h"
#include "mysql/outbox.h"

#define REASON_SIZE_MAX 1024

static sk_outcome_t describe(sk_request_t *request, const sk_order_t *order, json_object *object)
{
    sk_mysql_t *mysql = request->stores.mysql;
    sk_order_describe(order, object);
    json_object *history = sk_json_add_array(object, "history");
    json_object *first = sk_json_append_object(history);
    sk_json_set_integer(first, "time", order->claimed_at_ms);
    sk_json_set_text(first, "state", sk_order_state_name(sk_order_first_state(order)));
    SK_TRY(sk_history_list(mysql, request->pool, order->id, history));
    sk_ledger_t ledger;
    SK_TRY(sk_ledger_read(mysql, request->pool, order, 1, &ledger));
    sk_view_payments(object, &ledger, order);
    return sk_outbox_list(mysql, request->pool, order->id, sk_json_add_array(object, "messages"));
}

static sk_outcome_t find_by_id(sk_request_t *request, const char *id, apr_array_header_t **orders)
{
    sk_order_t order;
    *orders = apr_array_make(request->pool, 1, sizeof order);
    sk_outcome_t outcome = sk_request_load_order(request, id, &order);
    if (outcome == SK_OK)
        APR_ARRAY_PUSH(*orders, sk_order_t) = order;
    return outcome == SK_NO_ORDER ? SK_OK : outcome;
}

static sk_outcome_t find(sk_request_t *request, apr_array_header_t **orders)
{
    const char *code = NULL, *id = NULL;
    bool by_phone = sk_params_has(request->params, "phone");
    SK_TRY(sk_params_text(request->params, "coupon", SK_CODE_SIZE - 1, &code));
    SK_TRY(sk_params_text(request->params, "order", SK_BODY_MAX, &id));
    if (by_phone + (code != NULL) + (id != NULL) != 1)
        return sk_fail(SK_BAD_REQUEST, "Give one of phone, coupon and order.");
    if (id)
        return find_by_id(request, id, orders);
    sk_buyer_t buyer;
    if (by_phone)
        SK_TRY(sk_request_phone(request, &buyer));
    SK_TRY(sk_request_open_stores(request));
    return by_phone ? sk_lookup_by_phone(request->stores.mysql, request->pool, buyer.phone, orders)
                    : sk_lookup_by_code(request->stores.mysql, request->pool, code, orders);
}

sk_outcome_t sk_api_admin_orders(sk_request_t *request)
{
    apr_array_header_t *orders;
    SK_TRY(find(request, &orders));
    json_object *array = sk_json_add_array(sk_request_reply(request), "orders");
    for (int i = 0; i < orders->nelts; i++)
        SK_TRY(
            describe(request, &APR_ARRAY_IDX(orders, i, sk_order_t), sk_json_append_object(array)));
    return SK_OK;
}

static sk_outcome_t read_channel(const sk_request_t *request, sk_channel_t *channel)
{
    const char *name = "sms";
    SK_TRY(sk_params_text(request->params, "channel", SK_BODY_MAX, &name));
    for (*channel = 0; *channel < SK_CHANNEL_COUNT; (*channel)++)
        if (strcmp(name, sk_channel_name(*channel)) == 0)
            return SK_OK;
    return sk_fail(SK_BAD_REQUEST, "channel must be sms or webhook.");
}

sk_outcome_t sk_api_resend(sk_request_t *request)
{
    sk_channel_t channel;
    sk_order_t order;
    SK_TRY(read_channel(request, &channel));
    SK_TRY(sk_request_load_order(request, request->target, &order));
    if (channel == SK_CHANNEL_SMS && !sk_order_can_be_texted(&order))
        return sk_fail(SK_CONFLICT, "This order is %s, and has no code or no phone to send it to.",
                       sk_order_state_name(order.state));
    bool is_on = request->stores.channels.on[channel];
    if (is_on)
        SK_TRY(sk_order_resend(&request->stores, request->pool, &order, channel));
    sk_json_set_boolean(sk_request_reply(request), "sent", is_on);
    return describe(request, &order, request->reply);
}

static sk_outcome_t take_step(sk_request_t *request, sk_order_step_t step)
{
    sk_order_change_t change = { request->target, step, "", true };
    sk_order_t order;
    const int64_t *if_version;
    SK_TRY(sk_params_text(request->params, "reason", REASON_SIZE_MAX, &change.reason));
    SK_TRY(sk_request_load_order_to_change(request, &if_version, &order));
    SK_TRY(sk_order_change(&request->stores, request->pool, &change, if_version, &order));
    return describe(request, &order, sk_request_reply(request));
}

sk_outcome_t sk_api_admin_cancel(sk_request_t *request)
{
    return take_step(request, SK_STEP_CANCEL);
}

sk_outcome_t sk_api_admin_ship(sk_request_t *request)
{
    return take_step(request, SK_STEP_SHIP);
}

sk_outcome_t sk_api_erase(sk_request_t *request)
{
    sk_buyer_t person;
    int64_t order_count;
    SK_TRY(sk_request_phone(request, &person));
    SK_TRY(sk_request_open_stores(request));
    SK_TRY(sk_erase(&request->stores, request->pool, person.phone, &order_count));
    sk_json_set_integer(sk_request_reply(request), "erased", order_count);
    return SK_OK;
}
