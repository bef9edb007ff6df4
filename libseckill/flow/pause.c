#include "flow/pause.h"

#include "repair/publish.h"
#include "redis/copy.h"

static sk_outcome_t set_paused(void *paused, sk_event_t *event)
{
    event->terms.paused = *(const bool *)paused;
    return SK_OK;
}

sk_outcome_t sk_pause_in_redis(const sk_stores_t *stores, apr_pool_t *pool,
                               sk_event_target_t target)
{
    return sk_copy_pause(stores->redis, pool, target.id, target.if_version, stores->actor);
}

sk_outcome_t sk_pause_in_mysql(const sk_stores_t *stores, apr_pool_t *pool,
                               sk_event_target_t target, sk_event_t *event)
{
    return sk_event_change_store(stores, pool, target, "pause", set_paused, &(bool){ true }, event);
}

sk_outcome_t sk_pause_resume(const sk_stores_t *stores, apr_pool_t *pool, sk_event_target_t target)
{
    sk_event_t event;
    sk_findings_t findings = { 0 };
    /* A pause made while MySQL was down may still be only in Redis. Unless it is moved to MySQL
     * first, the publication of this resume would find it and pause the event again. */
    SK_TRY(sk_publish(stores, pool, target.id, &findings));
    SK_TRY(sk_event_change_store(stores, pool, target, "resume", set_paused, &(bool){ false },
                                 &event));
    return sk_event_change_announce(stores, pool, target.id, &findings);
}
