/* Asks for the rounds that draws wait for. It is not the line keeper's job, as a beacon that hangs
 * would then delay every other draw and expiry. */
#include "crew/connections.h"
#include "crew/crew.h"
#include "flow/beacon.h"
#include "model/draw.h"
#include "shm/node.h"
#include "shm/outage.h"
#include "system/pool.h"

#define LOOK_PERIOD_MS 500

static sk_outcome_t collect(const sk_stores_t *stores, apr_pool_t *pool, void *event_id)
{
    return sk_beacon_collect(stores, pool, *(int64_t *)event_id);
}

static void run_round(sk_connections_t *connections, apr_pool_t *pool)
{
    sk_draft_t board = sk_board_copy(&sk_node->board, pool);
    bool is_idle = true;
    for (int i = 0; i < board.head.count && sk_crew_is_on_duty(); i++) {
        if (board.listings[i].totals.line.stage != SK_DRAW_LISTED ||
            sk_outage_is_on(SK_OUTAGE_MYSQL))
            continue;
        sk_connections_run(connections, collect, &board.listings[i].terms.id);
        is_idle = false;
    }
    if (is_idle)
        sk_connections_drop_mysql(connections);
}

void sk_beacon_watch_run(apr_pool_t *pool)
{
    sk_connections_t connections = sk_connections_make(pool);
    for (apr_pool_t *scratch = sk_pool_make(pool); sk_crew_rest(LOOK_PERIOD_MS);
         apr_pool_clear(scratch))
        run_round(&connections, scratch);
}
