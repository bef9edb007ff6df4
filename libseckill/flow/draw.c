#include "flow/draw.h"

#include "flow/beacon.h"
#include "mysql/draws.h"
#include "mysql/entries.h"
#include "mysql/events.h"
#include "mysql/named_lock.h"
#include "redis/line.h"
#include "repair/line_pages.h"
#include "stores/record.h"
#include "system/clock.h"
#include "system/pool.h"

#include <sodium.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#define ROWS_PER_READ 10000
#define IDS_PER_PAGE 8192

typedef struct {
    const sk_stores_t *stores;
    apr_pool_t *pool;
    sk_event_t event;
    sk_draw_t draw;
    int64_t generation;
} drawing_t;

static sk_outcome_t reach(drawing_t *work, sk_draw_stage_t stage)
{
    work->draw.stage = stage;
    return sk_draws_advance(work->stores->mysql, work->pool, &work->draw);
}

/* Locking the draw's row waits for the recorders that have it locked. The event's fence shows that
 * the queue which was emptied is that of the Redis in use, and not of one that has been replaced.
 */
static sk_outcome_t raise_fence(void *baton)
{
    drawing_t *work = baton;
    sk_event_t latest;
    int64_t fence;
    SK_TRY(sk_events_lock(work->stores->mysql, work->pool, work->event.terms.id, &latest));
    SK_TRY(sk_fence_lock_shared(work->stores->mysql, work->pool, latest.terms.id, &fence));
    if (fence != work->generation || latest.terms.draw_on_ms != work->event.terms.draw_on_ms)
        return sk_fail(SK_BUSY, "The event has changed while its draw was being frozen.");
    SK_TRY(sk_draws_lock(work->stores->mysql, work->pool, latest.terms.id, &work->draw));
    /* The clock is read after all waiting, so that the round still is that far ahead at the commit.
     */
    if (work->draw.beacon.url[0])
        sk_beacon_fix_round(&work->draw.beacon, MAX(sk_clock_wall_ms(), latest.terms.draw_on_ms));
    return reach(work, SK_DRAW_FROZEN);
}

static sk_outcome_t freeze(drawing_t *work)
{
    const sk_stores_t *stores = work->stores;
    SK_TRY(sk_line_close_lot(stores->redis, work->pool, &work->event.terms, &work->generation));
    SK_TRY(sk_record_queued(stores, work->pool, SK_QUEUE_ENTRIES, work->event.terms.id));
    return sk_mysql_transact(stores->mysql, raise_fence, work);
}

static int compare_ids(const void *left, const void *right)
{
    return memcmp(left, right, SK_TOKEN_DIGITS);
}

static sk_outcome_t read_sorted_ids(const drawing_t *work, int most, apr_array_header_t **ids)
{
    *ids = apr_array_make(work->pool, most, SK_TOKEN_DIGITS);
    apr_pool_t *scratch = sk_pool_make(work->pool);
    for (int64_t row = 0, before = -1; row != before; apr_pool_clear(scratch)) {
        before = row;
        SK_TRY(sk_stores_report_progress(work->stores, work->draw.event_id, (*ids)->nelts, most));
        SK_TRY(sk_entries_list_ids(work->stores->mysql, scratch, work->draw.event_id, &row,
                                   ROWS_PER_READ, *ids));
    }
    qsort((*ids)->elts, (size_t)(*ids)->nelts, SK_TOKEN_DIGITS, compare_ids);
    return SK_OK;
}

static sk_outcome_t store_and_hash(drawing_t *work, const apr_array_header_t *ids)
{
    crypto_hash_sha256_state state;
    unsigned char hash[crypto_hash_sha256_BYTES];
    crypto_hash_sha256_init(&state);
    apr_pool_t *scratch = sk_pool_make(work->pool);
    for (int first = 0; first < ids->nelts; first += IDS_PER_PAGE, apr_pool_clear(scratch)) {
        size_t count = (size_t)MIN(IDS_PER_PAGE, ids->nelts - first), size = count * SK_TOKEN_SIZE;
        char *text = apr_pcalloc(scratch, size + 1);
        for (size_t i = 0; i < count; i++) {
            memcpy(text + i * SK_TOKEN_SIZE, ids->elts + ((size_t)first + i) * SK_TOKEN_DIGITS,
                   SK_TOKEN_DIGITS);
            text[i * SK_TOKEN_SIZE + SK_TOKEN_DIGITS] = '\n';
        }
        crypto_hash_sha256_update(&state, (const unsigned char *)text, size);
        SK_TRY(sk_draws_store_page(work->stores->mysql, scratch, work->draw.event_id,
                                   first / IDS_PER_PAGE, text));
    }
    crypto_hash_sha256_final(&state, hash);
    sodium_bin2hex(work->draw.entries_hash, sizeof work->draw.entries_hash, hash, sizeof hash);
    work->draw.entry_count = ids->nelts;
    return SK_OK;
}

static sk_outcome_t list_locked(drawing_t *work, int most)
{
    apr_array_header_t *ids;
    SK_TRY(read_sorted_ids(work, most, &ids));
    SK_TRY(store_and_hash(work, ids));
    return reach(work, SK_DRAW_LISTED);
}

static sk_outcome_t list(drawing_t *work, int most)
{
    sk_mysql_t *mysql = work->stores->mysql;
    bool is_locked;
    SK_TRY(sk_named_lock_try(mysql, work->pool, "draw", work->draw.event_id, &is_locked));
    if (!is_locked)
        return sk_fail(SK_BUSY, "Another process is listing the draw's entries.");
    sk_outcome_t outcome = list_locked(work, most);
    SK_TRY(sk_named_lock_release(mysql, work->pool, "draw", work->draw.event_id));
    return outcome;
}

static sk_outcome_t reveal(drawing_t *work)
{
    if (work->draw.beacon.url[0])
        return sk_fail(SK_BUSY, "The draw waits for its beacon.");
    sk_draw_reveal(&work->draw);
    return reach(work, SK_DRAW_RANKED);
}

static sk_outcome_t rank_in_redis(const drawing_t *work, sk_turn_t *turn)
{
    sk_lock_t lock;
    SK_TRY(sk_copy_lock(work->stores->redis, work->pool, work->draw.event_id, &lock));
    sk_outcome_t outcome = sk_line_pages_copy(work->stores, work->pool, &lock, turn);
    sk_copy_unlock(&lock, work->pool);
    return outcome;
}

/* An offer that is still queued may be refused, and its unit then goes to the next in line. */
static sk_outcome_t conclude(drawing_t *work)
{
    sk_copy_t copy;
    int64_t id = work->draw.event_id;
    SK_TRY(sk_copy_read_status(work->stores->redis, work->pool, id, &copy));
    const sk_totals_t *totals = &copy.totals;
    bool is_due = totals->line.waiting > 0 && totals->free > 0;
    if (copy.fault || totals->line.stage < SK_DRAW_RANKED || is_due || totals->queued > 0)
        return sk_fail(SK_BUSY, "The draw's winners are being served.");
    SK_TRY(reach(work, SK_DRAW_SERVED));
    return sk_line_note_stage(work->stores->redis, work->pool, id, copy.generation, SK_DRAW_SERVED);
}

sk_outcome_t sk_draw_create(const sk_stores_t *stores, apr_pool_t *pool, int64_t event_id)
{
    sk_draw_t draw;
    sk_outcome_t found = sk_draws_load(stores->mysql, pool, event_id, &draw);
    if (found != SK_NO_EVENT)
        return found;
    sk_draw_init(&draw, event_id);
    SK_TRY(sk_beacon_look_up(stores, pool, &draw.beacon));
    return sk_draws_create(stores->mysql, pool, &draw);
}

sk_outcome_t sk_draw_advance(const sk_stores_t *stores, apr_pool_t *pool, int64_t event_id,
                             sk_turn_t *turn)
{
    drawing_t work = { .stores = stores, .pool = pool };
    sk_copy_t copy;
    SK_TRY(sk_copy_read_status(stores->redis, pool, event_id, &copy));
    if (copy.fault)
        return sk_fail(SK_BUSY, "The event is being rebuilt.");
    SK_TRY(sk_events_load(stores->mysql, pool, event_id, &work.event));
    SK_TRY(sk_draws_load(stores->mysql, pool, event_id, &work.draw));
    if (work.draw.stage == SK_DRAW_OPEN)
        SK_TRY(freeze(&work));
    if (work.draw.stage == SK_DRAW_FROZEN)
        SK_TRY(list(&work, (int)copy.totals.line.entries + ROWS_PER_READ));
    if (work.draw.stage == SK_DRAW_LISTED) {
        SK_TRY(sk_line_note_stage(stores->redis, pool, event_id, copy.generation, SK_DRAW_LISTED));
        SK_TRY(reveal(&work));
    }
    if (copy.totals.line.stage < SK_DRAW_RANKED)
        SK_TRY(rank_in_redis(&work, turn));
    return conclude(&work);
}
