/* The events, for buyers. All from shared memory. */
#include "api/api.h"
#include "api/views.h"
#include "config.h"
#include "gate.h"
#include "http/cookie.h"

sk_outcome_t sk_api_events(sk_request_t *request)
{
    const char *cid = "";
    SK_TRY(sk_params_text(request->params, "cid", SK_BODY_MAX, &cid));
    apr_array_header_t *ids;
    int64_t now_ms;
    SK_TRY(sk_gate_list(request->pool, false, &ids, &now_ms));

    json_object *events = sk_json_own(request->pool, json_object_new_array());
    for (int i = 0; i < ids->nelts; i++)
        sk_view_append_listed(events, APR_ARRAY_IDX(ids, i, int64_t), cid, now_ms);
    if (json_object_array_length(events) == 0)
        return sk_fail(SK_NO_EVENT, "No event is coming or running.");
    sk_json_set_integer(sk_request_reply(request), "time", now_ms);
    json_object_object_add(request->reply, "events", json_object_get(events));
    return SK_OK;
}

sk_outcome_t sk_api_event(sk_request_t *request)
{
    int64_t id;
    sk_view_t view;
    SK_TRY(sk_request_event_id(request, &id));
    SK_TRY(sk_gate_find(id, &view, NULL));
    if (sk_gate_state(&view) == SK_ENDED)
        return SK_ENDED;
    sk_cookie_ensure_visitor(request->r, NULL);

    const sk_terms_t *terms = &view.listing.terms;
    int64_t salt_on_ms = terms->effect_on_ms - sk_config.salt_window_ms;
    json_object *reply = sk_request_reply(request);
    sk_json_set_integer(reply, "time", view.now_ms);
    sk_view_event(reply, terms, NULL, &view.listing.totals, view.now_ms);
    sk_json_set_integer(reply, "saltOn", salt_on_ms);
    if (view.now_ms >= salt_on_ms)
        sk_json_set_text(reply, "salt", terms->salt);
    return SK_OK;
}
