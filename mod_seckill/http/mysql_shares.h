/* Divides a node's SeckillMySQLConnections, so that no kind of request can keep the others from
 * MySQL. A request takes a permit of its share and then one for a connection. Every share is
 * smaller than the whole, and operators need none, so their wait is behind a handful of requests at
 * most. */
#pragma once

#include "base/outcome.h"

#include <apr_pools.h>

typedef enum {
    SK_SHARE_BUYERS,
    SK_SHARE_PAYMENTS,
    SK_SHARE_LATE_PAYMENTS, /* which keep their connection while a unit is found for them */
    SK_SHARE_OPERATORS
} sk_share_t;

/* Any thread. Allows one connection until pool is cleared. SK_BUSY if none comes free in time, or
 * too many are waiting. In an outage of MySQL nobody waits, and the failure is SK_UNAVAILABLE. */
sk_outcome_t sk_mysql_shares_take(sk_share_t share, apr_pool_t *pool);
