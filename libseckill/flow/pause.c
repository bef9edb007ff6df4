#include "flow/pause.h"

#include "flow/event_change.h"
#include "repair/publish.h"
#include "redis/copy.h"

static sk_outcome_t set_paused(void *paused, sk_event_t *event)
{
    event->terms.paused = *(const bool *)paused;
    return SK_OK;
}

sk_outcome_t sk_pause_in_redis(const sk_stores_t *stores, apr_pool_t *pool, int64_t event_id)
{
    return sk_copy_pause(stores->redis, pool, event_id, stores->actor);
}

sk_outcome_t sk_pause_in_mysql(const sk_stores_t *stores, apr_pool_t *pool, int64_t event_id)
{
    sk_event_t event;
    return sk_event_change_store(stores, pool, event_id, "pause", set_paused, &(bool){ true },
                                 &event);
}

sk_outcome_t sk_pause_resume(const sk_stores_t *stores, apr_pool_t *pool, int64_t event_id)
{
    sk_event_t event;
    sk_findings_t findings = { 0 };
    /* A pause made while MySQL was down may still be only in Redis. Unless it is moved to MySQL
     * first, the publication of this resume would find it and pause the event again. */
    SK_TRY(sk_publish(stores, pool, event_id, &findings));
    SK_TRY(sk_event_change_store(stores, pool, event_id, "resume", set_paused, &(bool){ false },
                                 &event));
    return sk_event_change_announce(stores, pool, event_id, &findings);
}
