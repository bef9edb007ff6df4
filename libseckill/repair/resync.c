#include "repair/resync.h"

#include "repair/adopt.h"
#include "repair/publish.h"
#include "stores/relay.h"
#include "mysql/events.h"
#include "mysql/orders.h"
#include "redis/copy.h"
#include "system/clock.h"
#include "system/log.h"
#include "system/pool.h"

#include <apr_hash.h>
#include <inttypes.h>

/* After Redis is lost, hundreds of ended events may need a rebuild. A pass stops after this long,
 * so that the next one notices a running sale that has been damaged meanwhile. */
#define PASS_MS 500

/* Adoption comes first: after MySQL is restored from a backup, Redis has units that it lacks. */
static sk_outcome_t adopt_and_publish(const sk_stores_t *stores, apr_pool_t *pool, int64_t id)
{
    sk_copy_t copy;
    SK_TRY(sk_copy_read_status(stores->redis, pool, id, &copy));
    if (copy.locked)
        return SK_BUSY;
    sk_findings_t findings = { 0 };
    sk_outcome_t outcome = sk_adopt(stores, pool, id, false, &findings);
    if (outcome == SK_CONFLICT || outcome == SK_TOO_LARGE)
        sk_log(SK_LOG_WARNING, "Event %" PRId64 " is not fully adopted: %s", id, sk_cause(outcome));
    else if (outcome != SK_OK && outcome != SK_NO_EVENT)
        return outcome;
    return sk_publish_try(stores, pool, id, &findings);
}

static sk_outcome_t resync_each(const sk_stores_t *stores, apr_pool_t *pool,
                                const apr_array_header_t *ids, int64_t until_ms)
{
    sk_outcome_t last_failure = SK_OK;
    apr_pool_t *scratch = sk_pool_make(pool);
    for (int i = 0; i < ids->nelts; i++, apr_pool_clear(scratch)) {
        int64_t id = APR_ARRAY_IDX(ids, i, int64_t);
        SK_TRY(sk_stores_report_progress(stores, id, 0, 0));
        sk_outcome_t outcome = adopt_and_publish(stores, scratch, id);
        if (outcome != SK_OK && outcome != SK_BUSY)
            last_failure = outcome;
        if (sk_redis_is_lost(stores->redis) || sk_mysql_is_lost(stores->mysql) ||
            (outcome == SK_OK && sk_clock_steady_ms() > until_ms))
            break;
    }
    return last_failure;
}

sk_outcome_t sk_resync_strangers(const sk_stores_t *stores, apr_pool_t *pool)
{
    apr_array_header_t *ids;
    SK_TRY(sk_adopt_find_strangers(stores, pool, &ids));
    return resync_each(stores, pool, ids, INT64_MAX);
}

static bool is_current(const sk_copy_t *copy, const sk_edition_t *edition)
{
    return copy && !copy->fault && !copy->pending_pause_ms && copy->version == edition->version &&
           copy->generation == edition->generation;
}

static apr_array_header_t *find_outdated(apr_pool_t *pool, const apr_array_header_t *editions,
                                         const apr_array_header_t *copies, bool all)
{
    apr_hash_t *unmatched = apr_hash_make(pool);
    for (int i = 0; i < copies->nelts; i++) {
        const sk_copy_t *copy = &APR_ARRAY_IDX(copies, i, sk_copy_t);
        apr_hash_set(unmatched, &copy->event_id, sizeof copy->event_id, copy);
    }
    apr_array_header_t *ids = apr_array_make(pool, 4, sizeof(int64_t));
    for (int i = 0; i < editions->nelts; i++) {
        const sk_edition_t *edition = &APR_ARRAY_IDX(editions, i, sk_edition_t);
        if (all ||
            !is_current(apr_hash_get(unmatched, &edition->event_id, sizeof(int64_t)), edition))
            APR_ARRAY_PUSH(ids, int64_t) = edition->event_id;
        apr_hash_set(unmatched, &edition->event_id, sizeof(int64_t), NULL);
    }
    for (apr_hash_index_t *at = apr_hash_first(pool, unmatched); at; at = apr_hash_next(at))
        APR_ARRAY_PUSH(ids, int64_t) = ((const sk_copy_t *)apr_hash_this_val(at))->event_id;
    return ids;
}

/* If an old dump is loaded into a running Redis, its keys agree with each other, and a node that
 * has just started remembers no later state. Only MySQL's greater number of orders gives it
 * away. */
static sk_outcome_t invalidate_if_behind(const sk_stores_t *stores, apr_pool_t *pool, int64_t id)
{
    int64_t held_units;
    sk_copy_t copy;
    SK_TRY(sk_orders_count_held(stores->mysql, pool, id, &held_units));
    SK_TRY(sk_copy_read_status(stores->redis, pool, id, &copy));
    if (copy.fault || copy.locked || copy.count >= held_units)
        return SK_OK;
    return sk_copy_invalidate(stores->redis, pool, &copy, "Redis has fewer orders than MySQL");
}

sk_outcome_t sk_resync(const sk_stores_t *stores, apr_pool_t *pool, bool adopting)
{
    apr_array_header_t *editions, *copies;
    SK_TRY(sk_publish_root(stores, pool));
    SK_TRY(sk_events_editions(stores->mysql, pool, &editions));
    for (int i = 0; adopting && i < editions->nelts; i++)
        SK_TRY(
            invalidate_if_behind(stores, pool, APR_ARRAY_IDX(editions, i, sk_edition_t).event_id));
    SK_TRY(sk_copy_read_all_statuses(stores->redis, pool, &copies));
    SK_TRY(resync_each(stores, pool, find_outdated(pool, editions, copies, adopting),
                       adopting ? INT64_MAX : sk_clock_steady_ms() + PASS_MS));
    SK_TRY(sk_relay_changes(stores, pool));
    return adopting ? sk_resync_strangers(stores, pool) : SK_OK;
}
