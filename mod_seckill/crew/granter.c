/* Offers free units to the heads of the lines. It never calls MySQL, so the draw of a million
 * entries does not keep another event's line waiting. */
#include "config.h"
#include "crew/crew.h"
#include "flow/line.h"
#include "shm/node.h"
#include "shm/outage.h"
#include "system/pool.h"

#define IDLE_REST_MS 100
#define BUSY_REST_MS 10

/* Returns whether any grant is still due. */
static bool grant_once_each(sk_redis_t *redis, apr_pool_t *pool)
{
    sk_draft_t board = sk_board_copy(&sk_node->board, pool);
    bool any_is_due = false;
    for (int i = 0; i < board.head.count && !sk_outage_is_on(SK_OUTAGE_REDIS); i++) {
        const sk_listing_t *listing = &board.listings[i];
        /* An event with a grant due never has a mark. */
        if (listing->mark != SK_OK || listing->unready_since_ms || !listing->totals.line.waiting)
            continue;
        bool is_due = false;
        if (sk_line_grant(redis, pool, listing->terms.id, listing->log, sk_node->last_verdict,
                          &is_due) == SK_OK)
            any_is_due |= is_due;
        else if (!sk_redis_failed_with(redis, "SK"))
            sk_outage_report(redis, NULL);
    }
    return any_is_due;
}

void sk_granter_run(apr_pool_t *pool)
{
    sk_redis_t *redis = sk_redis_make(pool, &sk_config.redis);
    apr_pool_t *scratch = sk_pool_make(pool);
    for (int64_t rest_ms = 0; sk_crew_rest(rest_ms); apr_pool_clear(scratch))
        rest_ms = grant_once_each(redis, scratch) ? BUSY_REST_MS : IDLE_REST_MS;
}
