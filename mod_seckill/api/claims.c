/* Claiming a unit, and asking what came of it. */
#include "api/api.h"
#include "api/views.h"
#include "ask.h"
#include "http/cookie.h"
#include "mysql/orders.h"

#include <sodium.h>

/* Early and late buyers may have had no salt to send, so they are told of the time instead. */
static sk_outcome_t check_salt(const sk_request_t *request, const sk_view_t *view)
{
    const char *salt = "", *right = view->listing.terms.salt;
    SK_TRY(sk_params_text(request->params, "salt", SK_BODY_MAX, &salt));
    if (strlen(salt) == SK_UUID_SIZE - 1 && sodium_memcmp(salt, right, SK_UUID_SIZE) == 0)
        return SK_OK;
    sk_outcome_t state = sk_gate_state(view);
    if (state == SK_NOT_STARTED || state == SK_ENDED)
        return state;
    SK_TRY(sk_params_require(request->params, "salt"));
    return SK_BAD_SALT;
}

static void recognise(const sk_request_t *request, sk_buyer_t *buyer)
{
    char token[SK_TOKEN_SIZE];
    if (sk_cookie_read(request->r, SK_VISITOR_COOKIE, token))
        sk_buyer_set_owner(buyer, token);
}

static sk_outcome_t admit(const sk_request_t *request, const sk_ask_t *ask, sk_view_t *view)
{
    SK_TRY(sk_gate_find(ask->event_id, view, NULL));
    SK_TRY(check_salt(request, view));
    return sk_gate_refusal(view, &ask->buyer);
}

sk_outcome_t sk_api_seckill(sk_request_t *request)
{
    sk_ask_t ask = { 0 };
    SK_TRY(sk_request_event_id(request, &ask.event_id));
    SK_TRY(sk_request_phone(request, &ask.buyer));
    sk_view_t view;
    sk_outcome_t outcome = admit(request, &ask, &view);
    if (outcome != SK_OK && outcome != SK_UNAVAILABLE)
        return outcome;

    char token[SK_TOKEN_SIZE];
    bool is_new = sk_cookie_visitor(request->r, token);
    sk_buyer_set_owner(&ask.buyer, token);
    sk_order_t order;
    if (outcome == SK_OK)
        outcome = sk_ask(&ask, &view, &order);
    /* A token that owns nothing would replace the one that a first click is bringing back. */
    if (is_new &&
        (outcome == SK_OK ? sk_order_is_owned_by(&order, &ask.buyer) : outcome == SK_UNAVAILABLE))
        sk_cookie_give_visitor(request->r, token);
    SK_TRY(outcome);
    return sk_view_order(sk_request_reply(request), &order, &ask.buyer);
}

sk_outcome_t sk_api_result(sk_request_t *request)
{
    sk_ask_t ask = { .look_only = true };
    SK_TRY(sk_request_event_id(request, &ask.event_id));
    SK_TRY(sk_request_phone(request, &ask.buyer));
    recognise(request, &ask.buyer);
    sk_view_t view;
    sk_order_t order;
    SK_TRY(sk_gate_find(ask.event_id, &view, NULL));
    SK_TRY(sk_ask(&ask, &view, &order));
    return sk_view_order(sk_request_reply(request), &order, &ask.buyer);
}

/* Anybody but the owner gets one reply, whether or not the phone won. */
sk_outcome_t sk_api_coupon(sk_request_t *request)
{
    sk_buyer_t asker = { 0 };
    int64_t event_id = 0;
    SK_TRY(sk_request_phone(request, &asker));
    SK_TRY(sk_params_integer(request->params, "id", 1, SK_EVENT_ID_MAX, &event_id));
    recognise(request, &asker);
    SK_TRY(sk_request_open_stores(request));
    sk_order_t order;
    sk_outcome_t outcome =
        sk_orders_load_live(request->stores.mysql, request->pool, asker.key, event_id, &order);
    if (outcome != SK_OK && outcome != SK_NO_ORDER)
        return outcome;
    sk_json_set_boolean(sk_request_reply(request), "sent", false);
    if (outcome == SK_OK && sk_order_disclose(&order, &asker) == SK_OK)
        sk_json_set_text(request->reply, "coupon", order.code);
    return SK_OK;
}
