/* Pausing, resuming and closing a sale. */
#include "api/admin/admin.h"
#include "flow/event_change.h"
#include "flow/close.h"
#include "flow/pause.h"
#include "redis/feed.h"
#include "shm/outage.h"

static void warn(sk_request_t *request, int64_t id, const char *warning)
{
    sk_json_set_integer(sk_request_reply(request), "id", id);
    sk_json_set_text(request->reply, "state", "paused");
    sk_json_append_text(sk_json_add_array(request->reply, "warnings"), warning);
}

static sk_outcome_t pause_in_mysql(sk_request_t *request, int64_t id, bool is_paused_in_redis)
{
    if (is_paused_in_redis && sk_outage_is_on(SK_OUTAGE_MYSQL))
        return SK_UNAVAILABLE;
    SK_TRY(sk_request_open_stores(request));
    return sk_pause_in_mysql(&request->stores, request->pool, id);
}

/* An operator must be able to stop a sale while one store is down. So a pause in either store is a
 * success, and resync takes it to the other. */
sk_outcome_t sk_api_pause(sk_request_t *request)
{
    int64_t id;
    SK_TRY(sk_request_target_id(request, &id));
    sk_request_redis(request);
    bool is_paused_in_redis = sk_pause_in_redis(&request->stores, request->pool, id) == SK_OK;
    sk_outcome_t stored = pause_in_mysql(request, id, is_paused_in_redis);
    sk_findings_t findings = { 0 };
    if (stored != SK_OK && !is_paused_in_redis)
        return stored;
    if (stored != SK_OK) {
        sk_feed_await_nodes(request->stores.redis, request->pool);
        warn(request, id, "The sale is paused in Redis. MySQL follows as soon as it can.");
    } else if (sk_event_change_announce(&request->stores, request->pool, id, &findings) != SK_OK) {
        warn(request, id, "The sale is paused in MySQL. Redis follows as soon as it can.");
    } else {
        return sk_api_admin_event(request);
    }
    return SK_OK;
}

static sk_outcome_t run_flow(sk_request_t *request,
                             sk_outcome_t (*flow)(const sk_stores_t *, apr_pool_t *, int64_t))
{
    int64_t id;
    SK_TRY(sk_request_target_id(request, &id));
    SK_TRY(sk_request_open_stores(request));
    SK_TRY(flow(&request->stores, request->pool, id));
    return sk_api_admin_event(request);
}

sk_outcome_t sk_api_resume(sk_request_t *request)
{
    return run_flow(request, sk_pause_resume);
}

sk_outcome_t sk_api_close(sk_request_t *request)
{
    return run_flow(request, sk_close);
}
