#include "repair/pages.h"

#include "repair/judge.h"
#include "repair/merge.h"
#include "stores/record.h"
#include "mysql/serials.h"
#include "redis/orders.h"
#include "system/pool.h"

static sk_outcome_t read_units(const sk_pager_t *pager, apr_pool_t *pool, sk_page_t *page)
{
    return sk_serials_read(pager->stores->mysql, pool, pager->lock->event_id, page->after,
                           page->until, &page->units);
}

static sk_outcome_t note_findings(const sk_pager_t *pager, apr_pool_t *pool, const sk_page_t *page)
{
    for (int i = 0; i < page->units->nelts; i++) {
        sk_unit_t *unit = &APR_ARRAY_IDX(page->units, i, sk_unit_t);
        unit->in_redis.indexed = true; /* the rebuild itself has emptied the index */
        sk_unit_finding_t finding;
        SK_TRY(sk_judge(pager->stores, pool, unit, &finding));
        if (finding != SK_UNIT_LEAKED || unit->sequence <= pager->known_sequence)
            SK_TRY(sk_judge_note(pager->stores, pool, pager->lock->event_id, unit, finding,
                                 pager->findings));
    }
    return SK_OK;
}

static sk_outcome_t merge(const sk_pager_t *pager, apr_pool_t *pool, sk_page_t *page)
{
    sk_parcel_t parcel = sk_parcel_make(pool, pager->lock->event_id, pager->generation);
    parcel.orders = sk_merge_collect(pager->stores, pool, page->units);
    if (parcel.orders->nelts == 0)
        return SK_OK;
    sk_recording_t recording;
    SK_TRY(sk_record_in_mysql(pager->stores, pool, &parcel, &recording));
    if (recording.fenced)
        return sk_fail(SK_BUSY, "Another rebuild of the event has begun.");
    return read_units(pager, pool, page);
}

static sk_outcome_t copy_page(const sk_pager_t *pager, apr_pool_t *pool, sk_page_t *page)
{
    const sk_stores_t *stores = pager->stores;
    int64_t event_id = pager->lock->event_id;
    SK_TRY(read_units(pager, pool, page));
    SK_TRY(sk_redis_read_units(stores->redis, pool, event_id, page->units));
    if (pager->findings)
        SK_TRY(note_findings(pager, pool, page));
    SK_TRY(merge(pager, pool, page));
    SK_TRY(sk_serials_read_withdrawn(stores->mysql, pool, event_id, page->after, page->until,
                                     pager->rebuilding, &page->withdrawn));
    return sk_copy_write_page(pager->lock, pool, page);
}

sk_outcome_t sk_pages_copy(const sk_pager_t *pager, apr_pool_t *pool, int64_t after, int64_t until)
{
    apr_pool_t *scratch = sk_pool_make(pool);
    for (sk_page_t page = { .until = after }; page.until < until; apr_pool_clear(scratch)) {
        page.after = page.until;
        page.until =
            until - page.after > SK_UNITS_PER_PAGE ? page.after + SK_UNITS_PER_PAGE : until;
        SK_TRY(sk_stores_report_progress(pager->stores, pager->lock->event_id, page.after, until));
        SK_TRY(copy_page(pager, scratch, &page));
        if (page.until < until)
            SK_TRY(sk_turn_go_on(pager->turn));
    }
    apr_pool_destroy(scratch);
    return SK_OK;
}

sk_outcome_t sk_pages_retire(const sk_stores_t *stores, apr_pool_t *pool, const sk_lock_t *lock,
                             const sk_terms_t *terms, sk_turn_t *turn)
{
    apr_pool_t *scratch = sk_pool_make(pool);
    for (; turn->retired_sequence < terms->last_sequence; apr_pool_clear(scratch)) {
        int64_t after = turn->retired_sequence, until = after + SK_UNITS_PER_PAGE;
        apr_array_header_t *units;
        SK_TRY(sk_stores_report_progress(stores, lock->event_id, after, terms->last_sequence));
        SK_TRY(sk_serials_read(stores->mysql, scratch, lock->event_id, after, until, &units));
        SK_TRY(sk_copy_retire(lock, scratch, terms->version, units));
        turn->retired_sequence = until;
        SK_TRY(sk_turn_go_on(turn));
    }
    return sk_copy_retire(lock, pool, terms->version, NULL);
}
