#include "watch/lineup.h"

#include "shm/outage.h"

bool sk_lineup_take(apr_pool_t *pool, sk_lineup_t *lineup)
{
    sk_view_t view;
    if (sk_outage_is_on(SK_OUTAGE_REDIS) || sk_gate_glance(0, &view) == SK_UNAVAILABLE)
        return false;
    sk_draft_t board = sk_board_copy(&sk_node->board, pool);
    *lineup = (sk_lineup_t){ .events = apr_palloc(pool, (size_t)board.head.count * sizeof view),
                             .queue_age_ms = board.head.queue_age_ms };
    for (int i = 0; i < board.head.count; i++) {
        const sk_listing_t *listing = &board.listings[i];
        if (listing->unready_since_ms)
            lineup->rebuilding++;
        else if (listing->terms.version)
            lineup->events[lineup->count++] = (sk_view_t){ board.head, *listing, view.now_ms };
    }
    return true;
}
