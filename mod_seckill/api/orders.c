/* The caller's own orders. */
#include "api/api.h"
#include "api/views.h"
#include "flow/order_change.h"
#include "auth/identity.h"
#include "http/origin.h"
#include "mysql/events.h"
#include "mysql/lookup.h"

static sk_outcome_t describe(sk_request_t *request, const sk_caller_t *caller,
                             const sk_order_t *order, json_object *object)
{
    sk_event_t event;
    SK_TRY(sk_events_load(request->stores.mysql, request->pool, order->event_id, &event));
    sk_view_own_order(object, request->pool, order, &event.terms,
                      sk_caller_as_owner(caller, order));
    sk_json_set_integer(object, "event", order->event_id);
    sk_json_set_integer(object, "claimedAt", order->claimed_at_ms);
    sk_json_set_text(object, "desc", event.text.description);
    if (event.terms.goods_id)
        sk_json_set_integer(object, "goods", event.terms.goods_id);
    return SK_OK;
}

sk_outcome_t sk_api_orders(sk_request_t *request)
{
    sk_caller_t caller;
    apr_array_header_t *orders;
    SK_TRY(sk_identify_caller(request, &caller));
    SK_TRY(sk_request_open_stores(request));
    SK_TRY(sk_lookup_by_owners(request->stores.mysql, request->pool, caller.identities,
                               caller.count, &orders));
    json_object *array = sk_json_add_array(sk_request_reply(request), "orders");
    for (int i = 0; i < orders->nelts; i++)
        SK_TRY(describe(request, &caller, &APR_ARRAY_IDX(orders, i, sk_order_t),
                        sk_json_append_object(array)));
    return SK_OK;
}

/* Somebody else's order is answered like one that does not exist. */
static sk_outcome_t load_own(sk_request_t *request, sk_caller_t *caller, sk_order_t *order)
{
    SK_TRY(sk_identify_caller(request, caller));
    SK_TRY(sk_request_load_order(request, request->target, order));
    return sk_caller_as_owner(caller, order) ? SK_OK : SK_NO_ORDER;
}

/* A buyer who paid late comes back from the payment page with the id of the order that expired. */
sk_outcome_t sk_api_order(sk_request_t *request)
{
    sk_caller_t caller;
    sk_order_t order;
    SK_TRY(load_own(request, &caller, &order));
    SK_TRY(sk_request_follow_order(request, &order));
    if (strcmp(order.id, request->target) != 0)
        sk_json_set_text(sk_request_reply(request), "replaces", request->target);
    return describe(request, &caller, &order, sk_request_reply(request));
}

sk_outcome_t sk_api_cancel(sk_request_t *request)
{
    sk_caller_t caller;
    sk_order_t order;
    SK_TRY(sk_origin_check(request->r));
    SK_TRY(load_own(request, &caller, &order));
    request->stores.actor = "buyer";
    sk_order_change_t change = { request->target, SK_STEP_WITHDRAW, "", false };
    SK_TRY(sk_order_change(&request->stores, request->pool, &change, &order));
    return describe(request, &caller, &order, sk_request_reply(request));
}
