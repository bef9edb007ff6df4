#include "gate.h"

#include "outage.h"
#include "redis/feed.h"
#include "system/clock.h"

/* Since when the board cannot be trusted, or 0. */
static int64_t trouble_since_ms(const sk_board_head_t *head, int64_t steady_ms)
{
    int64_t lapses_ms = head->synced_ms + SK_MARK_LIFETIME_MS;
    if (head->unverified_since_ms)
        return head->unverified_since_ms;
    return steady_ms >= lapses_ms ? lapses_ms : 0;
}

static bool wait_for_it_to_pass(int64_t since_ms)
{
    if (sk_outage_is_on(SK_OUTAGE_REDIS) || sk_clock_steady_ms() - since_ms >= SK_PATIENCE_MS)
        return false;
    sk_clock_sleep_ms(SK_PATIENCE_STEP_MS);
    return true;
}

static sk_outcome_t look(int64_t event_id, sk_view_t *view, sk_blurb_t *blurb, int64_t *since_ms)
{
    bool listed = sk_board_find(&sk_node->board, event_id, &view->head, &view->listing, blurb);
    int64_t steady_ms = sk_clock_steady_ms();
    view->now_ms = sk_board_time_ms(&view->head, steady_ms);
    *since_ms = trouble_since_ms(&view->head, steady_ms);
    if (!*since_ms && listed)
        *since_ms = view->listing.unready_since_ms;
    if (*since_ms)
        return SK_UNAVAILABLE;
    return listed ? SK_OK : SK_NO_EVENT;
}

sk_outcome_t sk_gate_glance(int64_t event_id, sk_view_t *view)
{
    int64_t since_ms;
    return look(event_id, view, NULL, &since_ms);
}

sk_outcome_t sk_gate_find(int64_t event_id, sk_view_t *view, sk_blurb_t *blurb)
{
    for (;;) {
        int64_t since_ms;
        sk_outcome_t outcome = look(event_id, view, blurb, &since_ms);
        if (outcome != SK_UNAVAILABLE || !wait_for_it_to_pass(since_ms))
            return outcome;
    }
}

static int64_t any_trouble_since_ms(const sk_draft_t *events, int64_t steady_ms)
{
    int64_t since_ms = trouble_since_ms(&events->head, steady_ms);
    for (int i = 0; !since_ms && i < events->head.count; i++)
        since_ms = events->listings[i].unready_since_ms;
    return since_ms;
}

sk_outcome_t sk_gate_list(apr_pool_t *pool, sk_draft_t *events, int64_t *now_ms)
{
    for (bool with_blurbs = false;;) {
        *events = sk_board_copy(&sk_node->board, pool, with_blurbs);
        int64_t steady_ms = sk_clock_steady_ms();
        int64_t since_ms = any_trouble_since_ms(events, steady_ms);
        *now_ms = sk_board_time_ms(&events->head, steady_ms);
        if (!since_ms && with_blurbs)
            return SK_OK;
        if (since_ms && !wait_for_it_to_pass(since_ms))
            return SK_UNAVAILABLE;
        with_blurbs = !since_ms; /* they are too large to copy at every step of the wait */
    }
}

sk_outcome_t sk_gate_state(const sk_view_t *view)
{
    return sk_terms_refusal(&view->listing.terms, &view->listing.totals, view->now_ms);
}

sk_outcome_t sk_gate_refusal(const sk_view_t *view, const sk_buyer_t *buyer)
{
    sk_outcome_t refusal = sk_gate_state(view);
    if (refusal == SK_OK || refusal != view->listing.mark)
        return SK_OK;
    uint64_t fingerprint = sk_buyer_fingerprint(buyer, view->listing.terms.id);
    bool may_have_won = sk_filter_may_hold(&sk_node->filter, view->head.filter_epoch, fingerprint);
    return may_have_won ? SK_OK : refusal;
}

bool sk_gate_is_open(void)
{
    sk_view_t view;
    return sk_gate_glance(0, &view) != SK_UNAVAILABLE && !sk_outage_is_on(SK_OUTAGE_REDIS) &&
           !sk_outage_is_on(SK_OUTAGE_REDIS_ROOM);
}
