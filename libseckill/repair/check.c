#include "repair/check.h"

#include "repair/judge.h"
#include "repair/merge.h"
#include "repair/pages.h"
#include "stores/record.h"
#include "mysql/serials.h"
#include "redis/orders.h"
#include "system/pool.h"

#include <string.h>

static sk_outcome_t read_page(const sk_check_t *check, apr_pool_t *pool, int64_t after,
                              apr_array_header_t **units)
{
    int64_t until = after + SK_UNITS_PER_PAGE, event_id = check->copy->event_id;
    until = until < check->last_sequence ? until : check->last_sequence;
    SK_TRY(sk_serials_read(check->stores->mysql, pool, event_id, after, until, units));
    return sk_redis_read_units(check->stores->redis, pool, event_id, *units);
}

static bool is_suspect(const sk_check_t *check, const sk_unit_t *unit)
{
    const sk_order_t *claim = &unit->in_redis.order;
    bool is_young = unit->in_redis.taken && claim->state == SK_ORDER_QUEUED &&
                    claim->claimed_at_ms > check->young_after_ms;
    return !is_young && !sk_judge_agrees(unit);
}

static bool any_suspect(const sk_check_t *check, const apr_array_header_t *units)
{
    for (int i = 0; i < units->nelts; i++)
        if (is_suspect(check, &APR_ARRAY_IDX(units, i, sk_unit_t)))
            return true;
    return false;
}

static bool was_the_same(const sk_unit_t *unit, const apr_array_header_t *earlier_units)
{
    for (int i = 0; i < earlier_units->nelts; i++) {
        const sk_unit_t *earlier = &APR_ARRAY_IDX(earlier_units, i, sk_unit_t);
        const sk_unit_copy_t *a = &earlier->in_redis, *b = &unit->in_redis;
        if (earlier->sequence == unit->sequence)
            return a->free == b->free && a->taken == b->taken &&
                   a->order.version == b->order.version && !strcmp(a->order.id, b->order.id);
    }
    return false;
}

static sk_outcome_t ensure_undisturbed(const sk_check_t *check, apr_pool_t *pool)
{
    sk_copy_t now;
    SK_TRY(sk_copy_read_status(check->stores->redis, pool, check->copy->event_id, &now));
    if (now.generation != check->copy->generation || now.sequence != check->copy->sequence ||
        !now.fault != !check->copy->fault)
        return sk_fail(SK_BUSY, "The event was published during its check.");
    return SK_OK;
}

static sk_outcome_t repair_unit(const sk_check_t *check, apr_pool_t *pool, const sk_unit_t *unit,
                                sk_unit_finding_t finding, sk_parcel_t *parcel)
{
    if (finding == SK_UNIT_LEAKED)
        return sk_copy_release_unit(check->stores->redis, pool, check->copy, unit->code);
    if (finding != SK_UNIT_DISPUTED)
        APR_ARRAY_PUSH(parcel->orders, sk_order_t) = unit->in_redis.order;
    return SK_OK;
}

static sk_outcome_t check_unit(const sk_check_t *check, apr_pool_t *pool, const sk_unit_t *unit,
                               sk_parcel_t *parcel, bool *needs_rebuild)
{
    const sk_stores_t *stores = check->stores;
    sk_unit_finding_t finding;
    SK_TRY(sk_judge(stores, pool, unit, &finding));
    if (finding == SK_UNIT_LEAKED && unit->sequence > check->copy->sequence)
        return SK_OK;
    bool is_foreign = unit->in_redis.taken && !sk_merge_is_ours(&unit->in_redis.order);
    *needs_rebuild |= finding == SK_UNIT_MISSING || is_foreign;
    if (*needs_rebuild && !stores->read_only)
        return SK_OK;
    if (finding == SK_UNIT_MISSING && !unit->in_redis.indexed) {
        /* A rebuild empties the index of buyers first, and so never counts a gap in it. A dry run
         * must report the same numbers. */
        sk_unit_t reindexed = *unit;
        reindexed.in_redis.indexed = true;
        SK_TRY(sk_judge(stores, pool, &reindexed, &finding));
    }
    SK_TRY(sk_judge_note(stores, pool, check->copy->event_id, unit, finding, check->findings));
    return stores->read_only ? SK_OK : repair_unit(check, pool, unit, finding, parcel);
}

/* A claim or a cancellation that falls between the readings of MySQL and Redis looks like a
 * difference. So the page is read twice, and a difference counts only if Redis said the same before
 * and after MySQL was read. */
static sk_outcome_t check_page(const sk_check_t *check, apr_pool_t *pool, int64_t after,
                               bool *needs_rebuild)
{
    apr_array_header_t *before, *units;
    SK_TRY(read_page(check, pool, after, &before));
    if (!any_suspect(check, before))
        return SK_OK;
    SK_TRY(read_page(check, pool, after, &units));
    SK_TRY(ensure_undisturbed(check, pool));
    sk_parcel_t parcel = sk_parcel_make(pool, check->copy->event_id, check->copy->generation);
    for (int i = 0; i < units->nelts; i++) {
        const sk_unit_t *unit = &APR_ARRAY_IDX(units, i, sk_unit_t);
        if (is_suspect(check, unit) && was_the_same(unit, before))
            SK_TRY(check_unit(check, pool, unit, &parcel, needs_rebuild));
    }
    return parcel.orders->nelts ? sk_record(check->stores, pool, SK_QUEUE_CLAIMS, &parcel) : SK_OK;
}

sk_outcome_t sk_check(const sk_check_t *check, apr_pool_t *pool, bool *needs_rebuild)
{
    const sk_stores_t *stores = check->stores;
    apr_pool_t *scratch = sk_pool_make(pool);
    for (int64_t after = 0; after < check->last_sequence; after += SK_UNITS_PER_PAGE) {
        SK_TRY(
            sk_stores_report_progress(stores, check->copy->event_id, after, check->last_sequence));
        SK_TRY(check_page(check, scratch, after, needs_rebuild));
        apr_pool_clear(scratch);
        if (*needs_rebuild && !stores->read_only)
            break;
    }
    apr_pool_destroy(scratch);
    return SK_OK;
}
