#include "http/mysql_shares.h"

#include "config.h"
#include "http/workers.h"
#include "shm/node.h"
#include "shm/outage.h"
#include "system/clock.h"

#include <sys/param.h>

#define BUYER_WAIT_MS 1000
#define STALLED_AFTER_MS 250
#define SHORT_LINE 32

_Static_assert(SK_SHARE_OPERATORS == SK_MYSQL_SHARE_COUNT, "all other shares need permits");

/* A line that moves may be long: clients that are refused ask again, and refusing them takes the
 * CPU that would have served them. One that stands still would only fill Apache's workers, which
 * only a payment is worth. */
static int64_t longest_line(sk_share_t share, const sk_permits_t *permits)
{
    bool moves = sk_clock_steady_ms() - permits->last_taken_ms < STALLED_AFTER_MS;
    bool is_long = share == SK_SHARE_PAYMENTS || (share == SK_SHARE_BUYERS && moves);
    int64_t half_of_workers = sk_workers_max() / 2;
    return is_long ? half_of_workers : MIN(SHORT_LINE, half_of_workers);
}

static bool take_share(sk_share_t share, apr_pool_t *pool, int64_t wait_ms)
{
    static const int quarters[] = {
        [SK_SHARE_BUYERS] = 2, [SK_SHARE_PAYMENTS] = 3, [SK_SHARE_LATE_PAYMENTS] = 1
    };
    sk_permits_t *permits = &sk_node->mysql_shares[share];
    int64_t limit = MAX(1, sk_config.mysql_connections * quarters[share] / 4);
    return sk_permits_queue(permits, pool, limit, wait_ms, longest_line(share, permits));
}

sk_outcome_t sk_mysql_shares_take(sk_share_t share, apr_pool_t *pool)
{
    int64_t wait_ms = sk_outage_is_on(SK_OUTAGE_MYSQL) ? 0 : sk_config.mysql_timeout_ms;
    if (share == SK_SHARE_BUYERS)
        wait_ms = MIN(wait_ms, BUYER_WAIT_MS);
    int64_t deadline_ms = sk_clock_steady_ms() + wait_ms;
    if ((share == SK_SHARE_OPERATORS || take_share(share, pool, wait_ms)) &&
        sk_permits_take(&sk_node->mysql_permits, pool, sk_config.mysql_connections,
                        deadline_ms - sk_clock_steady_ms()))
        return SK_OK;
    return wait_ms ? SK_BUSY : SK_UNAVAILABLE;
}
