#include "crew/sync.h"

#include "config.h"
#include "crew/crew.h"
#include "redis/feed.h"
#include "shm/node.h"
#include "shm/outage.h"
#include "system/clock.h"
#include "system/pool.h"

#include <stdlib.h>

#define PERIOD_MS 100
#define HURRIED_PERIOD_MS 10
#define ROOM_CHECK_PERIOD_MS 500
#define ROUTINE_READINGS 32 /* events whose stamps are unchanged take turns */
#define READINGS_MAX 256
#define POST_ATTEMPTS 3
#define CROWD_LINGERS_MS 600000 /* after its event is closed */

typedef struct {
    apr_pool_t *pool;
    sk_draft_t draft;
    int64_t now_ms; /* Redis's */
    sk_changes_t readings[READINGS_MAX];
    size_t reading_count;
    bool changed; /* so the next heartbeat goes early: setevent may be waiting for it */
} round_t;

/* The running event that started last, else the next to start. */
static int64_t current_event_id(const sk_draft_t *board)
{
    if (board->head.unverified_since_ms)
        return SK_CURRENT_EVENT_UNKNOWN;
    int64_t now_ms = sk_board_time_ms(&board->head, sk_clock_steady_ms());
    const sk_terms_t *running = NULL, *next = NULL;
    for (int i = 0; i < board->head.count; i++) {
        const sk_terms_t *terms = &board->listings[i].terms;
        if (board->listings[i].unready_since_ms)
            return SK_CURRENT_EVENT_UNKNOWN;
        if (terms->effect_on_ms > now_ms)
            next = next && next->effect_on_ms <= terms->effect_on_ms ? next : terms;
        else if (sk_terms_end_ms(terms) > now_ms)
            running = running && running->effect_on_ms > terms->effect_on_ms ? running : terms;
    }
    return running ? running->id : next ? next->id : 0;
}

/* Winners of closed events pile up in the filter. When they crowd it, it starts afresh, which
 * sends those events' losers to MySQL. So it takes twice as many while such losers are about. */
static void keep_filter(sk_draft_t *draft)
{
    int64_t needed = 0;
    for (int i = 0; i < draft->head.count; i++)
        needed += draft->listings[i].log.size / (int64_t)sizeof(uint64_t);
    bool is_kept = draft->head.synced_ms < draft->head.filter_kept_until_ms;
    int64_t capacity = is_kept ? 2 * SK_FILTER_CAPACITY : SK_FILTER_CAPACITY;
    if (draft->head.filter_load > capacity && draft->head.filter_load > 2 * needed)
        sk_filter_clear(&sk_node->filter);
    uint64_t epoch = sk_node->filter.epoch;
    if (epoch == draft->head.filter_epoch)
        return;
    draft->head.filter_epoch = epoch;
    draft->head.filter_load = 0;
    for (int i = 0; i < draft->head.count; i++) {
        draft->listings[i].log.size = 0;
        draft->listings[i].mark = SK_OK;
    }
}

static bool must_read_changes(const round_t *round, const sk_listing_t *listing, int64_t stamp)
{
    return listing->stamp != stamp || listing->unready_since_ms ||
           listing->mark != sk_terms_refusal(&listing->terms, &listing->totals, round->now_ms);
}

static void distrust(sk_listing_t *listing)
{
    listing->mark = SK_OK;
    listing->stamp = 0;
    if (!listing->unready_since_ms)
        listing->unready_since_ms = sk_clock_steady_ms();
}

static void plan_reading(round_t *round, sk_listing_t *listing, int64_t stamp, bool its_turn)
{
    if (!its_turn && !must_read_changes(round, listing, stamp))
        return;
    if (round->reading_count < READINGS_MAX)
        round->readings[round->reading_count++] =
            (sk_changes_t){ .event_id = listing->terms.id,
                            .stamp = listing->stamp,
                            .log = listing->log,
                            .knows_terms = listing->terms.version != 0 };
    else if (listing->stamp != stamp)
        distrust(listing);
}

/* Lists the events that Redis names, each as the board knew it. */
static void relist(round_t *round, const apr_array_header_t *stamps)
{
    sk_draft_t *draft = &round->draft;
    int count = stamps->nelts < SK_BOARD_CAPACITY ? stamps->nelts : SK_BOARD_CAPACITY;
    sk_listing_t *listings = apr_palloc(round->pool, (size_t)count * sizeof *listings);
    uint64_t turn = draft->edition / SK_BOARD_SHEETS * ROUTINE_READINGS;
    for (int step = 0; step < count; step++) {
        int i = (int)((turn + (uint64_t)step) % (uint64_t)count);
        const sk_stamp_t *stamp = &APR_ARRAY_IDX(stamps, i, sk_stamp_t);
        int known = sk_board_index(draft->listings, draft->head.count, stamp->event_id);
        listings[i] = known >= 0 ? draft->listings[known] : (sk_listing_t){ 0 };
        listings[i].terms.id = stamp->event_id;
        plan_reading(round, &listings[i], stamp->stamp, step < ROUTINE_READINGS);
    }
    round->changed |= count != draft->head.count;
    draft->head.count = count;
    draft->listings = listings;
    draft->texts = apr_pcalloc(round->pool, (size_t)count * sizeof(void *));
}

static void follow_log(sk_draft_t *draft, const sk_changes_t *changes)
{
    for (size_t i = 0; i < changes->fingerprint_count; i++) {
        uint64_t fingerprint;
        memcpy(&fingerprint, changes->fingerprints + i * sizeof fingerprint, sizeof fingerprint);
        sk_filter_add(&sk_node->filter, fingerprint);
    }
    draft->head.filter_load += (int64_t)changes->fingerprint_count;
}

static void apply_changes(round_t *round, const sk_changes_t *changes)
{
    sk_draft_t *draft = &round->draft;
    int index = sk_board_index(draft->listings, draft->head.count, changes->event_id);
    sk_listing_t *listing = &draft->listings[index];
    sk_event_t *event = *changes->terms_json ? apr_palloc(round->pool, sizeof *event) : NULL;
    if (event && !sk_event_decode(event, changes->terms_json)) {
        distrust(listing);
        return;
    }
    if (event) {
        listing->terms = event->terms;
        draft->texts[index] = &event->text;
    }
    if (!changes->ready) {
        /* A node that starts during a rebuild has no totals. Better that buyers try in vain than
         * leave a sale that the lists wrongly call sold out. */
        if (event)
            listing->totals =
                (sk_totals_t){ .stock = event->terms.stock, .free = event->terms.stock };
        distrust(listing);
        return;
    }
    follow_log(draft, changes);
    round->changed |= event || !changes->caught_up;
    listing->terms.paused |= changes->has_pending_pause;
    listing->totals = changes->totals;
    listing->stamp = changes->stamp;
    listing->log = changes->log;
    listing->mark = changes->caught_up ? changes->mark : SK_OK;
    listing->unready_since_ms = 0;
}

static void note_closed(sk_draft_t *draft, const apr_array_header_t *ids)
{
    if (!ids)
        return;
    for (int i = 0; i < ids->nelts; i++)
        sk_closed_add(&sk_node->closed, APR_ARRAY_IDX(ids, i, int64_t));
    draft->head.closed_count = ids->nelts;
}

static bool has_read_whole_log(const sk_listing_t *listing, const apr_array_header_t *seals)
{
    for (int i = 0; i < seals->nelts; i++) {
        const sk_seal_t *seal = &APR_ARRAY_IDX(seals, i, sk_seal_t);
        if (seal->event_id == listing->terms.id)
            return seal->end.generation == listing->log.generation &&
                   seal->end.size == listing->log.size;
    }
    return false;
}

/* For the events that are about to leave the board. One may have been closed before, and opened
 * again by a restore of MySQL, so an older note must not stand. */
static void note_filtered(sk_draft_t *draft, const sk_pulse_t *pulse)
{
    for (int i = 0; i < draft->head.count; i++) {
        const sk_terms_t *terms = &draft->listings[i].terms;
        if (bsearch(&terms->id, pulse->stamps->elts, (size_t)pulse->stamps->nelts,
                    sizeof(sk_stamp_t), sk_event_compare_ids))
            continue;
        if (has_read_whole_log(&draft->listings[i], pulse->seals)) {
            sk_closed_note_filtered(&sk_node->closed, terms->id, draft->head.filter_epoch,
                                    terms->buyer_kind);
            draft->head.filter_kept_until_ms = draft->head.synced_ms + CROWD_LINGERS_MS;
        } else {
            sk_closed_drop_note(&sk_node->closed, terms->id);
        }
    }
}

static sk_outcome_t draw_up(sk_redis_t *redis, round_t *round)
{
    sk_draft_t *draft = &round->draft;
    *draft = sk_board_copy(&sk_node->board, round->pool);
    int64_t sent_ms = sk_clock_steady_ms();
    sk_pulse_t pulse;
    sk_heartbeat_t beat = { sk_node->name, draft->head.known_us, current_event_id(draft),
                            draft->head.closed_count, sk_node->last_verdict };
    SK_TRY(sk_feed_heartbeat(redis, round->pool, &beat, &pulse));
    if (!pulse.verified) {
        sk_node->last_verdict = 0; /* the next root starts from MySQL */
        if (!draft->head.unverified_since_ms || sk_outage_is_on(SK_OUTAGE_REDIS))
            draft->head.unverified_since_ms = sent_ms;
        return SK_OK;
    }
    draft->head.synced_ms = sent_ms;
    draft->head.known_us = pulse.now_us;
    draft->head.unverified_since_ms = 0;
    draft->head.queue_age_ms = pulse.queue_age_ms;
    draft->head.entry_queue_age_ms = pulse.entry_queue_age_ms;
    round->now_ms = pulse.now_us / 1000;
    keep_filter(draft);
    note_closed(draft, pulse.closed_ids);
    note_filtered(draft, &pulse);
    relist(round, pulse.stamps);
    SK_TRY(sk_feed_read_changes(redis, round->pool, round->readings, round->reading_count));
    for (size_t i = 0; i < round->reading_count; i++)
        apply_changes(round, &round->readings[i]);
    return SK_OK;
}

static sk_outcome_t sync_board(sk_redis_t *redis, apr_pool_t *pool, bool *changed)
{
    for (int attempt = 0; attempt < POST_ATTEMPTS; attempt++) {
        round_t *round = apr_pcalloc(pool, sizeof *round);
        round->pool = pool;
        SK_TRY(draw_up(redis, round));
        *changed = round->changed;
        if (sk_board_post(&sk_node->board, &round->draft))
            break;
    }
    return SK_OK;
}

sk_outcome_t sk_sync_now(sk_redis_t *redis, apr_pool_t *pool)
{
    bool changed;
    return sync_board(redis, pool, &changed);
}

static sk_outcome_t check_room(sk_redis_t *redis, apr_pool_t *pool, int64_t *due_ms)
{
    if (sk_clock_steady_ms() < *due_ms)
        return SK_OK;
    *due_ms = sk_clock_steady_ms() + ROOM_CHECK_PERIOD_MS;
    SK_TRY(sk_feed_check_room(redis, pool));
    sk_outage_end(SK_OUTAGE_REDIS_ROOM);
    return SK_OK;
}

/* It never calls MySQL, so the board stays fresh through an outage of that. */
void sk_sync_run(apr_pool_t *pool)
{
    sk_redis_t *redis = sk_redis_make(pool, &sk_config.redis);
    apr_pool_t *scratch = sk_pool_make(pool);
    int64_t room_due_ms = 0;
    for (int64_t rest_ms = 0; sk_crew_rest(rest_ms); apr_pool_clear(scratch)) {
        bool changed = false;
        sk_outcome_t outcome = sync_board(redis, scratch, &changed);
        if (outcome == SK_OK) {
            sk_outage_end(SK_OUTAGE_REDIS);
            outcome = check_room(redis, scratch, &room_due_ms);
        }
        if (outcome != SK_OK)
            sk_outage_report(redis, NULL);
        rest_ms = changed ? HURRIED_PERIOD_MS : PERIOD_MS;
    }
}
