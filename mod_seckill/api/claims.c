/* Claiming a unit, and asking what came of it. */
#include "api/api.h"
#include "api/views.h"
#include "ask.h"
#include "http/cookie.h"
#include "mysql/events.h"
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

static sk_outcome_t look_in_closed_event(sk_request_t *request, const sk_ask_t *ask)
{
    sk_event_t event;
    sk_order_t order;
    SK_TRY(sk_request_open_stores(request));
    sk_mysql_t *mysql = request->stores.mysql;
    SK_TRY(sk_events_load(mysql, request->pool, ask->event_id, &event));
    if (!event.terms.closed)
        return SK_UNAVAILABLE;
    SK_TRY(sk_orders_load_live(mysql, request->pool, ask->buyer.key, ask->event_id, &order));
    return sk_view_order(sk_request_reply(request), &order, &event.terms, &ask->buyer);
}

/* A latecomer without a token can own nothing, and is kept from MySQL. */
static sk_outcome_t claim_in_closed_event(sk_request_t *request, sk_ask_t *ask)
{
    sk_cookie_recognise(request->r, &ask->buyer);
    sk_outcome_t outcome = ask->buyer.owner[0] ? look_in_closed_event(request, ask) : SK_NO_ORDER;
    return outcome == SK_NO_ORDER ? SK_ENDED : outcome;
}

static sk_outcome_t admit(const sk_request_t *request, const sk_ask_t *ask, sk_view_t *view)
{
    SK_TRY(check_salt(request, view));
    return sk_gate_refusal(view, &ask->buyer);
}

sk_outcome_t sk_api_seckill(sk_request_t *request)
{
    sk_ask_t ask = { 0 };
    SK_TRY(sk_request_event_id(request, &ask.event_id));
    SK_TRY(sk_request_phone(request, &ask.buyer));
    sk_view_t view;
    sk_outcome_t outcome = sk_gate_find(ask.event_id, &view, NULL);
    if (outcome == SK_ENDED)
        return claim_in_closed_event(request, &ask);
    if (outcome == SK_OK)
        outcome = admit(request, &ask, &view);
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
    return sk_view_order(sk_request_reply(request), &order, &view.listing.terms, &ask.buyer);
}

sk_outcome_t sk_api_result(sk_request_t *request)
{
    sk_ask_t ask = { .look_only = true };
    SK_TRY(sk_request_event_id(request, &ask.event_id));
    SK_TRY(sk_request_phone(request, &ask.buyer));
    sk_cookie_recognise(request->r, &ask.buyer);
    sk_view_t view;
    sk_order_t order;
    sk_outcome_t outcome = sk_gate_find(ask.event_id, &view, NULL);
    if (outcome != SK_OK)
        return outcome == SK_ENDED ? look_in_closed_event(request, &ask) : outcome;
    SK_TRY(sk_ask(&ask, &view, &order));
    return sk_view_order(sk_request_reply(request), &order, &view.listing.terms, &ask.buyer);
}
