#include "watch/event_list.h"

#include "model/draw.h"
#include "shm/outage.h"

bool sk_event_list_take(apr_pool_t *pool, sk_event_list_t *event_list)
{
    sk_snapshot_t snapshot;
    if (sk_outage_is_on(SK_OUTAGE_REDIS) || sk_gate_glance(0, &snapshot) == SK_UNAVAILABLE)
        return false;
    sk_draft_t board = sk_board_copy(&sk_node->board, pool);
    *event_list =
        (sk_event_list_t){ .events = apr_palloc(pool, (size_t)board.head.count * sizeof snapshot),
                           .queue_age_ms = board.head.queue_age_ms,
                           .entry_queue_age_ms = board.head.entry_queue_age_ms };
    for (int i = 0; i < board.head.count; i++) {
        const sk_listing_t *listing = &board.listings[i];
        if (listing->unready_since_ms)
            event_list->rebuilding++;
        else if (listing->terms.version)
            event_list->events[event_list->count++] =
                (sk_snapshot_t){ board.head, *listing, snapshot.now_ms };
    }
    return true;
}

int64_t sk_event_draw_delay_ms(const sk_snapshot_t *event)
{
    const sk_terms_t *terms = &event->listing.terms;
    bool is_ahead =
        terms->mode == SK_MODE_DRAW && event->listing.totals.line.stage < SK_DRAW_SERVED;
    return is_ahead && event->now_ms > terms->draw_on_ms ? event->now_ms - terms->draw_on_ms : 0;
}
