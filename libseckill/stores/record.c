#include "stores/record.h"

#include "stores/notify.h"
#include "stores/record_entries.h"
#include "mysql/entries.h"
#include "mysql/events.h"
#include "mysql/orders.h"
#include "redis/feed.h"
#include "redis/verdicts.h"
#include "system/clock.h"
#include "system/pool.h"

/* A verdict that is committed just in time may still reach its request too late. Such a buyer is
 * texted too. */
#define REPLY_MARGIN_MS 50

typedef struct {
    const sk_stores_t *stores;
    apr_pool_t *pool;
    const sk_parcel_t *parcel;
    int64_t clock_offset_ms; /* Redis's time minus the steady clock */
    int64_t unanswered_until_ms;
    apr_array_header_t *verdicts;
    sk_recording_t recording;
} attempt_t;

/* A request is answered "queued" if it waits too long, or if the queue was too old when it came.
 * Claims that are not from the queue have no request waiting at all. */
static int64_t unanswered_until_ms(const attempt_t *attempt)
{
    int64_t wait_ms = attempt->stores->commit_wait_ms;
    if (attempt->parcel->item_ids->nelts == 0 || attempt->parcel->longest_queue_ms >= wait_ms)
        return INT64_MAX;
    return sk_clock_steady_ms() + attempt->clock_offset_ms - wait_ms + REPLY_MARGIN_MS;
}

static sk_outcome_t notify_buyers(attempt_t *attempt)
{
    attempt->unanswered_until_ms = unanswered_until_ms(attempt);
    return sk_notify_buyers(attempt->stores, attempt->pool, (sk_order_t *)attempt->verdicts->elts,
                            attempt->verdicts->nelts, attempt->unanswered_until_ms);
}

static sk_outcome_t end_entries(const attempt_t *attempt, sk_entry_state_t state)
{
    apr_array_header_t *keys = apr_array_make(attempt->pool, 0, sizeof(const char *));
    for (int i = 0; i < attempt->verdicts->nelts; i++) {
        const sk_order_t *order = &APR_ARRAY_IDX(attempt->verdicts, i, sk_order_t);
        if (order->is_offer && (order->state == SK_ORDER_REFUSED) == (state == SK_ENTRY_LOST))
            APR_ARRAY_PUSH(keys, const char *) = order->buyer.key;
    }
    return sk_entries_end(attempt->stores->mysql, attempt->pool, attempt->parcel->event_id, keys,
                          state);
}

/* Without the fence, a claim from a lost Redis could commit after the rebuild has read MySQL, and
 * its winner would be told that they had lost. */
static sk_outcome_t store_behind_fence(void *baton)
{
    attempt_t *attempt = baton;
    sk_mysql_t *mysql = attempt->stores->mysql;
    int64_t generation;
    SK_TRY(sk_fence_lock_shared(mysql, attempt->pool, attempt->parcel->event_id, &generation));
    attempt->recording = (sk_recording_t){ .fenced = generation != attempt->parcel->generation };
    attempt->verdicts = apr_array_copy(attempt->pool, attempt->parcel->orders);
    if (attempt->recording.fenced)
        return SK_OK;
    SK_TRY(sk_orders_store(mysql, attempt->pool, attempt->verdicts, &attempt->recording.clashed));
    SK_TRY(end_entries(attempt, SK_ENTRY_GRANTED));
    SK_TRY(end_entries(attempt, SK_ENTRY_LOST));
    SK_TRY(sk_notify_shop(attempt->stores, attempt->pool, (sk_order_t *)attempt->verdicts->elts,
                          attempt->verdicts->nelts));
    return notify_buyers(attempt);
}

/* During a slow commit, more requests are answered "queued", and their buyers need an SMS too. A
 * crash here loses no message: the claims are not settled yet, so they are recorded again. */
static sk_outcome_t notify_after_slow_commit(attempt_t *attempt)
{
    int64_t until_ms = unanswered_until_ms(attempt);
    for (int i = 0; !attempt->recording.fenced && i < attempt->verdicts->nelts; i++) {
        int64_t claimed_at_ms = APR_ARRAY_IDX(attempt->verdicts, i, sk_order_t).claimed_at_ms;
        if (claimed_at_ms > attempt->unanswered_until_ms && claimed_at_ms <= until_ms)
            return notify_buyers(attempt);
    }
    return SK_OK;
}

sk_outcome_t sk_record_in_mysql(const sk_stores_t *stores, apr_pool_t *pool, sk_parcel_t *parcel,
                                sk_recording_t *recording)
{
    attempt_t attempt = { .stores = stores, .pool = pool, .parcel = parcel };
    if (stores->channels.on[SK_CHANNEL_SMS]) {
        SK_TRY(sk_feed_time(stores->redis, pool, &attempt.clock_offset_ms));
        attempt.clock_offset_ms -= sk_clock_steady_ms();
    }
    SK_TRY(sk_mysql_transact(stores->mysql, store_behind_fence, &attempt));
    SK_TRY(notify_after_slow_commit(&attempt));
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

/* A fenced parcel's items can go: the rebuild finds its claims by their tr: hashes. */
static sk_outcome_t record_claims(const sk_stores_t *stores, apr_pool_t *pool, sk_parcel_t parcel)
{
    sk_recording_t recording;
    SK_TRY(sk_record_in_mysql(stores, pool, &parcel, &recording));
    bool copied;
    return sk_verdicts_settle(stores->redis, pool, &parcel, why_redis_is_behind(&recording),
                              &copied);
}

sk_outcome_t sk_record(const sk_stores_t *stores, apr_pool_t *pool, sk_queue_t queue,
                       const sk_parcel_t *parcel)
{
    return queue == SK_QUEUE_CLAIMS ? record_claims(stores, pool, *parcel)
                                    : sk_record_entries(stores, pool, parcel);
}

sk_outcome_t sk_record_backlog(const sk_stores_t *stores, apr_pool_t *pool,
                               sk_queued_work_t *backlog)
{
    char from[SK_STREAM_ID_SIZE] = "-";
    for (apr_pool_t *scratch = sk_pool_make(pool);; apr_pool_clear(scratch)) {
        apr_array_header_t *parcels;
        SK_TRY(sk_queue_peek(stores->redis, scratch, backlog->queue, from, backlog->until_ms,
                             &parcels));
        if (parcels->nelts == 0)
            return SK_OK;
        for (int i = 0; i < parcels->nelts; i++) {
            const sk_parcel_t *parcel = &APR_ARRAY_IDX(parcels, i, sk_parcel_t);
            if (backlog->event_id && parcel->event_id != backlog->event_id)
                continue;
            SK_TRY(sk_record(stores, scratch, backlog->queue, parcel));
            backlog->count += parcel->orders->nelts + parcel->entries->nelts;
            if (backlog->most && backlog->count >= backlog->most)
                return SK_OK;
        }
    }
}

sk_outcome_t sk_record_queued(const sk_stores_t *stores, apr_pool_t *pool, sk_queue_t queue,
                              int64_t event_id)
{
    sk_queued_work_t backlog = { .queue = queue, .event_id = event_id };
    SK_TRY(sk_queue_newest_ms(stores->redis, pool, queue, &backlog.until_ms));
    return sk_record_backlog(stores, pool, &backlog);
}
