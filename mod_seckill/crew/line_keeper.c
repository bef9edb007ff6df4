/* Does what the clock asks of events that have a line: holds their draws, expires their unpaid
 * orders so that the next in line need not wait for cron, and clears the lines that have ended. */
#include "crew/connections.h"
#include "crew/crew.h"
#include "flow/draw.h"
#include "flow/expire.h"
#include "flow/line.h"
#include "model/draw.h"
#include "shm/node.h"
#include "shm/outage.h"
#include "system/clock.h"
#include "system/pool.h"

#define LOOK_PERIOD_MS 100
#define EXPIRY_PERIOD_MS 500
#define LAST_ORDER_MARGIN_MS 10000
#define CONNECTION_KEPT_MS 2000

typedef struct {
    sk_connections_t connections;
    int64_t event_id; /* of the job that is running */
    bool has_more;    /* some job of this round has left work that can be done at once */
    int64_t next_expiry_ms;
    int64_t used_ms;
} keeper_t;

static sk_outcome_t draw(const sk_stores_t *stores, apr_pool_t *pool, void *baton)
{
    keeper_t *keeper = baton;
    sk_turn_t turn = { .ends_ms = sk_clock_steady_ms() + SK_DRAW_TURN_MS };
    sk_outcome_t outcome = sk_draw_advance(stores, pool, keeper->event_id, &turn);
    keeper->has_more |= turn.ran_out;
    return outcome;
}

static sk_outcome_t expire(const sk_stores_t *stores, apr_pool_t *pool, void *baton)
{
    return sk_expire(stores, pool, ((keeper_t *)baton)->event_id, &(int64_t){ 0 });
}

static sk_outcome_t clear(const sk_stores_t *stores, apr_pool_t *pool, void *baton)
{
    keeper_t *keeper = baton;
    bool has_more = false;
    sk_outcome_t outcome = sk_line_clear(stores, pool, keeper->event_id, &has_more);
    keeper->has_more |= has_more;
    return outcome;
}

static sk_job_t *job_for(const sk_listing_t *listing, int64_t now_ms)
{
    const sk_terms_t *terms = &listing->terms;
    if (terms->mode == SK_MODE_DRAW && listing->totals.line.stage < SK_DRAW_SERVED)
        return now_ms >= terms->draw_on_ms ? draw : NULL;
    return listing->totals.line.waiting > 0 && now_ms >= sk_terms_end_ms(terms) ? clear : NULL;
}

static bool may_have_overdue_orders(const sk_listing_t *listing, int64_t now_ms)
{
    const sk_terms_t *terms = &listing->terms;
    if (!terms->price || listing->totals.sold == 0)
        return false;
    /* An unpaid order keeps its buyer from the group's other events, also once its own is over. */
    if (terms->group_name[0])
        return now_ms < sk_terms_end_ms(terms) + terms->pay_within_ms + LAST_ORDER_MARGIN_MS;
    return (terms->waitlist || listing->totals.line.waiting > 0) && now_ms < sk_terms_end_ms(terms);
}

/* A failure is reported there, and the job comes up again in the next round. */
static void run_job(keeper_t *keeper, sk_job_t *job)
{
    if (!job || sk_outage_is_on(SK_OUTAGE_REDIS) || sk_outage_is_on(SK_OUTAGE_MYSQL))
        return;
    sk_connections_run(&keeper->connections, job, keeper);
    keeper->used_ms = sk_clock_steady_ms();
}

static void run_round(keeper_t *keeper, apr_pool_t *pool)
{
    sk_draft_t board = sk_board_copy(&sk_node->board, pool);
    int64_t steady_ms = sk_clock_steady_ms(), now_ms = sk_board_time_ms(&board.head, steady_ms);
    bool expires = steady_ms >= keeper->next_expiry_ms;
    if (expires)
        keeper->next_expiry_ms = steady_ms + EXPIRY_PERIOD_MS;
    /* A listed draw may wait hours for its beacon, so it is looked at less often. */
    bool visits_listed = expires || keeper->has_more;
    keeper->has_more = false;
    for (int i = 0; i < board.head.count && sk_crew_is_on_duty(); i++) {
        const sk_listing_t *listing = &board.listings[i];
        if (listing->unready_since_ms)
            continue;
        keeper->event_id = listing->terms.id;
        if (visits_listed || listing->totals.line.stage != SK_DRAW_LISTED)
            run_job(keeper, job_for(listing, now_ms));
        run_job(keeper, expires && may_have_overdue_orders(listing, now_ms) ? expire : NULL);
    }
    if (sk_clock_steady_ms() - keeper->used_ms > CONNECTION_KEPT_MS)
        sk_connections_drop_mysql(&keeper->connections);
}

void sk_line_keeper_run(apr_pool_t *pool)
{
    keeper_t keeper = { .connections = sk_connections_make(pool) };
    for (apr_pool_t *scratch = sk_pool_make(pool);
         sk_crew_rest(keeper.has_more ? SK_DRAW_REST_MS : LOOK_PERIOD_MS); apr_pool_clear(scratch))
        run_round(&keeper, scratch);
}
