#include "flow/setevent.h"

#include "repair/adopt.h"
#include "stores/record.h"
#include "repair/resync.h"
#include "mysql/events.h"
#include "mysql/serials.h"
#include "redis/copy.h"

#include <inttypes.h>

typedef struct {
    sk_mysql_t *mysql;
    apr_pool_t *pool;
    const sk_setevent_t *change;
} edit_t;

static sk_outcome_t edit_event(void *baton, sk_event_t *event)
{
    const edit_t *edit = baton;
    SK_TRY(edit->change->edit(edit->change->baton, event));
    if (edit->change->stock == SK_STOCK_UNCHANGED)
        return SK_OK;
    return sk_serials_resize(edit->mysql, edit->pool, &event->terms, edit->change->stock);
}

/* MySQL cannot tell a queued claim's unit from a free one, and might withdraw it. */
static sk_outcome_t protect_queued_claims(const sk_stores_t *stores, apr_pool_t *pool,
                                          const sk_setevent_t *change)
{
    sk_copy_t copy;
    SK_TRY(sk_copy_read_status(stores->redis, pool, change->target.id, &copy));
    if (copy.fault || change->stock == SK_STOCK_UNCHANGED || change->stock >= copy.totals.stock)
        return SK_OK;
    if (change->stock < copy.count)
        return sk_refuse(SK_CONFLICT, "stock_below count",
                         "stock cannot be below the %" PRId64 " units handed out.", copy.count);
    return sk_record_queued(stores, pool, SK_QUEUE_CLAIMS, change->target.id);
}

static sk_outcome_t learn_from_redis(const sk_stores_t *stores, apr_pool_t *pool,
                                     const sk_setevent_t *change, sk_findings_t *findings)
{
    sk_outcome_t outcome = sk_adopt(stores, pool, change->target.id, false, findings);
    if (outcome != SK_OK && outcome != SK_NO_EVENT)
        return outcome;
    return protect_queued_claims(stores, pool, change);
}

sk_outcome_t sk_setevent(const sk_stores_t *stores, apr_pool_t *pool, const sk_setevent_t *change,
                         sk_event_t *event, sk_findings_t *findings)
{
    sk_outcome_t outcome = learn_from_redis(stores, pool, change, findings);
    bool without_redis = outcome == SK_UNAVAILABLE && sk_redis_is_lost(stores->redis);
    if (outcome != SK_OK && !without_redis)
        return outcome;
    SK_TRY(sk_event_change_store_new(stores, pool, change->target, "setevent", edit_event,
                                     &(edit_t){ stores->mysql, pool, change }, event));
    /* A platform may have put codes in Redis without describing their event. The adoption above
     * had no event to add them to, and now there is one. */
    if (event->terms.version == 1)
        SK_TRY(sk_adopt(stores, pool, change->target.id, false, findings));
    SK_TRY(sk_resync_strangers(stores, pool));
    SK_TRY(sk_event_change_announce(stores, pool, change->target.id, findings));
    return sk_events_load(stores->mysql, pool, change->target.id, event);
}
