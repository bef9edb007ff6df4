#include "line_work.h"

#include "model/draw.h"
#include "mysql/entry_lookup.h"
#include "mysql/events.h"
#include "system/clock.h"

static sk_outcome_t read_so_far(sk_mysql_t *mysql, apr_pool_t *pool, const sk_terms_t *terms,
                                sk_line_work_t *so_far)
{
    int64_t stage;
    SK_TRY(sk_entry_lookup_stage(mysql, pool, terms, &stage));
    so_far->drew = stage >= SK_DRAW_RANKED;
    return sk_entry_lookup_count(mysql, pool, terms->id, SK_ENTRY_GRANTED, SK_ENTRIES_MAX,
                                 &so_far->granted);
}

sk_outcome_t sk_line_work_do(const sk_stores_t *stores, apr_pool_t *pool, int64_t event_id,
                             sk_line_step_t *step, sk_line_work_t *work)
{
    sk_event_t event;
    sk_line_work_t before, after;
    SK_TRY(sk_events_load(stores->mysql, pool, event_id, &event));
    SK_TRY(read_so_far(stores->mysql, pool, &event.terms, &before));
    SK_TRY(step(stores, pool, event_id));
    SK_TRY(read_so_far(stores->mysql, pool, &event.terms, &after));
    work->drew |= after.drew && !before.drew;
    work->granted += after.granted - before.granted;
    return SK_OK;
}

sk_outcome_t sk_line_work_foresee(const sk_stores_t *stores, apr_pool_t *pool, int64_t event_id,
                                  int64_t free_units, sk_line_work_t *work)
{
    sk_event_t event;
    int64_t stage, now_ms = sk_clock_wall_ms();
    SK_TRY(sk_events_load(stores->mysql, pool, event_id, &event));
    const sk_terms_t *terms = &event.terms;
    SK_TRY(sk_entry_lookup_stage(stores->mysql, pool, terms, &stage));
    work->drew = stage < SK_DRAW_RANKED && now_ms >= terms->draw_on_ms;
    if (free_units <= 0 || terms->paused || now_ms < terms->effect_on_ms ||
        now_ms < terms->draw_on_ms || sk_terms_line_has_ended(terms, stage, now_ms))
        return SK_OK;
    return sk_entry_lookup_count(stores->mysql, pool, event_id, SK_ENTRY_WAITING, free_units,
                                 &work->granted);
}
