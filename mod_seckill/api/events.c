/* The events, for buyers. All from shared memory. */
#include "api/api.h"
#include "api/views.h"
#include "config.h"
#include "gate.h"
#include "http/cookie.h"

#include <apr_strings.h>

/* The reply to /event, but for its time. Every waiting page polls for it and it seldom changes, so
 * each thread keeps the last that it built. */
typedef struct {
    unsigned char terms[sizeof(sk_terms_t)];
    sk_outcome_t state;
    bool shows_salt;
    char members[512]; /* the JSON object's text, from after its opening brace */
} countdown_t;

sk_outcome_t sk_api_events(sk_request_t *request)
{
    const char *cid = "";
    SK_TRY(sk_params_text(request->params, "cid", SK_BODY_MAX, &cid));
    apr_array_header_t *ids;
    int64_t now_ms;
    SK_TRY(sk_gate_list(request->pool, false, &ids, &now_ms));

    sk_json_set_integer(sk_request_reply(request), "time", now_ms);
    json_object *events = sk_json_add_array(request->reply, "events");
    for (int i = 0; i < ids->nelts; i++)
        sk_view_append_listed(events, APR_ARRAY_IDX(ids, i, int64_t), cid, now_ms);
    if (json_object_array_length(events) == 0)
        return sk_fail(SK_NO_EVENT, "No event is coming or running.");
    return SK_OK;
}

static const char *countdown_members(apr_pool_t *pool, const sk_snapshot_t *snapshot)
{
    static _Thread_local countdown_t last;
    const sk_terms_t *terms = &snapshot->listing.terms;
    int64_t salt_on_ms = terms->effect_on_ms - sk_config.salt_window_ms;
    sk_outcome_t state = sk_gate_state(snapshot);
    bool shows_salt = snapshot->now_ms >= salt_on_ms;
    if (last.state == state && last.shows_salt == shows_salt &&
        memcmp(last.terms, (const void *)terms, sizeof last.terms) == 0)
        return last.members;

    json_object *object = sk_json_object(pool);
    sk_view_event(object, terms, NULL, &snapshot->listing.totals, snapshot->now_ms);
    sk_json_set_integer(object, "saltOn", salt_on_ms);
    if (shows_salt)
        sk_json_set_text(object, "salt", terms->salt);
    const char *members = sk_json_text(object) + strlen("{");
    if (strlen(members) < sizeof last.members) {
        last = (countdown_t){ .state = state, .shows_salt = shows_salt };
        memcpy(last.terms, terms, sizeof last.terms);
        apr_cpystrn(last.members, members, sizeof last.members);
    }
    return members;
}

sk_outcome_t sk_api_event(sk_request_t *request)
{
    int64_t id;
    sk_snapshot_t snapshot;
    SK_TRY(sk_request_event_id(request, &id));
    SK_TRY(sk_gate_find(id, &snapshot, NULL));
    if (sk_gate_state(&snapshot) == SK_ENDED)
        return SK_ENDED;
    sk_cookie_ensure_visitor(request->r, NULL);
    request->reply_text =
        apr_pstrcat(request->pool, "{\"time\":", apr_off_t_toa(request->pool, snapshot.now_ms), ",",
                    countdown_members(request->pool, &snapshot), NULL);
    return SK_OK;
}
