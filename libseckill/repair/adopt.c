#include "repair/adopt.h"

#include "repair/adopt_line.h"
#include "repair/merge.h"
#include "mysql/events.h"
#include "mysql/orders.h"
#include "mysql/serials.h"
#include "redis/copy.h"
#include "redis/platform.h"
#include "redis/orders.h"
#include "system/pool.h"

#define CODES_PER_STEP 500
#define SHORT_LIST_MAX 10000

typedef struct {
    const sk_stores_t *stores;
    apr_pool_t *pool;
    int64_t event_id;
    const apr_array_header_t *units;
    int64_t adopted;
} adoption_t;

static sk_outcome_t add_units(const adoption_t *adoption, sk_terms_t *terms,
                              const apr_array_header_t *units)
{
    sk_serial_t *serials = apr_palloc(adoption->pool, (size_t)units->nelts * sizeof *serials);
    for (int i = 0; i < units->nelts; i++) {
        const sk_unit_t *unit = &APR_ARRAY_IDX(units, i, sk_unit_t);
        serials[i] = (sk_serial_t){ unit->code, unit->score };
    }
    return sk_serials_add(adoption->stores->mysql, adoption->pool, terms, serials,
                          (size_t)units->nelts);
}

/* Codes and their orders commit together, so that a sold code is never free in MySQL. */
static sk_outcome_t store_units(void *baton)
{
    adoption_t *adoption = baton;
    sk_mysql_t *mysql = adoption->stores->mysql;
    apr_pool_t *pool = adoption->pool;
    sk_event_t event;
    SK_TRY(sk_events_lock(mysql, pool, adoption->event_id, &event));
    apr_array_header_t *units = apr_array_copy(pool, adoption->units);
    SK_TRY(sk_serials_drop_known(mysql, pool, adoption->event_id, units));
    adoption->adopted = event.terms.closed ? 0 : units->nelts;
    if (adoption->adopted == 0)
        return SK_OK;
    SK_TRY(add_units(adoption, &event.terms, units));
    bool clashed = false;
    SK_TRY(sk_orders_store(mysql, pool, sk_merge_collect(adoption->stores, pool, units), &clashed));
    return sk_events_save(mysql, pool, &event);
}

static sk_outcome_t adopt_step(const sk_stores_t *stores, apr_pool_t *pool, int64_t event_id,
                               int64_t first, sk_findings_t *findings)
{
    sk_platform_codes_t codes;
    SK_TRY(sk_platform_codes(stores->redis, pool, event_id, first, CODES_PER_STEP, &codes));
    findings->invalid += codes.invalid;
    SK_TRY(sk_serials_drop_known(stores->mysql, pool, event_id, codes.units));
    if (stores->read_only)
        findings->adopted += codes.units->nelts;
    if (stores->read_only || codes.units->nelts == 0)
        return SK_OK;
    SK_TRY(sk_redis_read_units(stores->redis, pool, event_id, codes.units));
    adoption_t adoption = { stores, pool, event_id, codes.units, 0 };
    SK_TRY(sk_mysql_transact(stores->mysql, store_units, &adoption));
    findings->adopted += adoption.adopted;
    return SK_OK;
}

static sk_outcome_t load_or_adopt_event(const sk_stores_t *stores, apr_pool_t *pool,
                                        const sk_copy_t *copy, sk_event_t *event)
{
    int64_t id = copy->event_id;
    sk_outcome_t outcome = sk_events_load(stores->mysql, pool, id, event);
    if (outcome == SK_OK)
        return sk_adopt_line_settings(stores, pool, copy, event);
    if (outcome != SK_NO_EVENT)
        return outcome;
    SK_TRY(sk_platform_event(stores->redis, pool, id, event));
    if (stores->read_only)
        return SK_OK;
    event->terms.version = 1;
    SK_TRY(sk_adopt_line_create(stores, pool, copy, event));
    return sk_events_load(stores->mysql, pool, id, event);
}

sk_outcome_t sk_adopt_in_turns(const sk_stores_t *stores, apr_pool_t *pool, int64_t event_id,
                               bool thorough, sk_turn_t *turn, sk_findings_t *findings)
{
    sk_event_t event;
    sk_copy_t copy;
    SK_TRY(sk_copy_read_status(stores->redis, pool, event_id, &copy));
    SK_TRY(load_or_adopt_event(stores, pool, &copy, &event));
    bool looks_known = copy.listed == event.terms.stock && copy.listed > SHORT_LIST_MAX;
    if (event.terms.closed || (looks_known && !thorough))
        return SK_OK;
    findings->invalid = 0;
    apr_pool_t *scratch = sk_pool_make(pool);
    for (; turn->searched_codes < copy.listed; apr_pool_clear(scratch)) {
        SK_TRY(sk_stores_report_progress(stores, event_id, turn->searched_codes, copy.listed));
        SK_TRY(adopt_step(stores, scratch, event_id, turn->searched_codes, findings));
        turn->searched_codes += CODES_PER_STEP;
        if (turn->searched_codes < copy.listed)
            SK_TRY(sk_turn_go_on(turn));
    }
    apr_pool_destroy(scratch);
    return SK_OK;
}

sk_outcome_t sk_adopt(const sk_stores_t *stores, apr_pool_t *pool, int64_t event_id, bool thorough,
                      sk_findings_t *findings)
{
    return sk_adopt_in_turns(stores, pool, event_id, thorough, &(sk_turn_t){ 0 }, findings);
}

sk_outcome_t sk_adopt_find_strangers(const sk_stores_t *stores, apr_pool_t *pool,
                                     apr_array_header_t **ids)
{
    SK_TRY(sk_platform_event_ids(stores->redis, pool, ids));
    return sk_events_drop_known(stores->mysql, pool, *ids);
}
