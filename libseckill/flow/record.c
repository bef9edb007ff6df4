#include "flow/record.h"

#include "mysql/events.h"
#include "mysql/orders.h"
#include "redis/verdicts.h"
#include "system/pool.h"

typedef struct {
    sk_mysql_t *mysql;
    apr_pool_t *pool;
    const sk_parcel_t *parcel;
    apr_array_header_t *verdicts;
    sk_recording_t recording;
} attempt_t;

/* Without the fence, a claim from a lost Redis could commit after the rebuild has read MySQL, and
 * its winner would be told that they had lost. */
static sk_outcome_t store_behind_fence(void *baton)
{
    attempt_t *attempt = baton;
    int64_t generation;
    SK_TRY(sk_fence_hold(attempt->mysql, attempt->pool, attempt->parcel->event_id, &generation));
    attempt->recording = (sk_recording_t){ .fenced = generation != attempt->parcel->generation };
    attempt->verdicts = apr_array_copy(attempt->pool, attempt->parcel->orders);
    if (attempt->recording.fenced)
        return SK_OK;
    return sk_orders_store(attempt->mysql, attempt->pool, attempt->verdicts,
                           &attempt->recording.clashed);
}

sk_outcome_t sk_record_in_mysql(sk_mysql_t *mysql, apr_pool_t *pool, sk_parcel_t *parcel,
                                sk_recording_t *recording)
{
    attempt_t attempt = { .mysql = mysql, .pool = pool, .parcel = parcel };
    SK_TRY(sk_mysql_transact(mysql, store_behind_fence, &attempt));
    parcel->orders = attempt.verdicts;
    *recording = attempt.recording;
    return SK_OK;
}

static const char *why_redis_is_behind(const sk_recording_t *recording)
{
    if (recording->fenced)
        return "MySQL expects another generation of it";
    return recording->clashed ? "MySQL knows of a unit or a buyer what Redis does not" : NULL;
}

/* A fenced parcel's entries can go: the rebuild finds its claims by their tr: hashes. */
sk_outcome_t sk_record(const sk_stores_t *stores, apr_pool_t *pool, sk_parcel_t *parcel)
{
    sk_recording_t recording;
    SK_TRY(sk_record_in_mysql(stores->mysql, pool, parcel, &recording));
    sk_settlement_t settlement;
    return sk_verdicts_settle(stores->redis, pool, parcel, why_redis_is_behind(&recording),
                              &settlement);
}

sk_outcome_t sk_record_backlog(const sk_stores_t *stores, apr_pool_t *pool, int64_t event_id,
                               int64_t until_ms, int64_t *count)
{
    char from[SK_STREAM_ID_SIZE] = "-";
    for (apr_pool_t *scratch = sk_pool_make(pool);; apr_pool_clear(scratch)) {
        apr_array_header_t *parcels;
        SK_TRY(sk_queue_peek(stores->redis, scratch, from, until_ms, &parcels));
        if (parcels->nelts == 0)
            return SK_OK;
        for (int i = 0; i < parcels->nelts; i++) {
            sk_parcel_t *parcel = &APR_ARRAY_IDX(parcels, i, sk_parcel_t);
            if (parcel->event_id != event_id)
                continue;
            SK_TRY(sk_record(stores, scratch, parcel));
            *count += parcel->orders->nelts;
        }
    }
}
