/* The audit trail and the outbox. */
#include "api/admin/admin.h"
#include "model/event.h"
#include "mysql/audit.h"
#include "mysql/outbox.h"

sk_outcome_t sk_api_audit(sk_request_t *request)
{
    int64_t event_id = 0, before_id = INT64_MAX, limit = 100;
    SK_TRY(sk_params_integer(request->params, "event", 1, SK_EVENT_ID_MAX, &event_id));
    SK_TRY(sk_params_integer(request->params, "before", 1, INT64_MAX, &before_id));
    SK_TRY(sk_params_integer(request->params, "limit", 1, 1000, &limit));
    SK_TRY(sk_request_open_stores(request));
    return sk_audit_list(request->stores.mysql, request->pool, event_id, before_id, limit,
                         sk_json_add_array(sk_request_reply(request), "audit"));
}

sk_outcome_t sk_api_outbox(sk_request_t *request)
{
    sk_backlog_t backlogs[SK_CHANNEL_COUNT];
    SK_TRY(sk_request_open_stores(request));
    SK_TRY(sk_outbox_measure(request->stores.mysql, request->pool, backlogs));
    for (sk_channel_t channel = 0; channel < SK_CHANNEL_COUNT; channel++) {
        json_object *object =
            sk_json_add_object(sk_request_reply(request), sk_channel_name(channel));
        sk_json_set_boolean(object, "configured", request->stores.channels.on[channel]);
        sk_json_set_integer(object, "pending", backlogs[channel].pending);
        sk_json_set_integer(object, "failed", backlogs[channel].failed);
        if (backlogs[channel].is_stopped)
            sk_json_set_boolean(object, "stopped", true);
    }
    return sk_outbox_list(request->stores.mysql, request->pool, NULL,
                          sk_json_add_array(request->reply, "messages"));
}

sk_outcome_t sk_api_outbox_retry(sk_request_t *request)
{
    int64_t count;
    SK_TRY(sk_request_open_stores(request));
    SK_TRY(sk_outbox_retry(request->stores.mysql, request->pool, &count));
    sk_json_set_integer(sk_request_reply(request), "retried", count);
    sk_audit_entry_t entry = { 0, request->stores.actor, "retry", 0, request->reply };
    return sk_audit_note(request->stores.mysql, request->pool, &entry);
}
