#include "stores/old_release.h"

#include "mysql/schema.h"
#include "redis/vitals.h"
#include "system/clock.h"

#include <inttypes.h>

#define PATIENCE_MS 2500 /* for a new root to be made, and for every node to call at it */
#define POLL_MS 50

static int64_t count_old_nodes(const sk_stores_t *stores, apr_pool_t *pool)
{
    for (int64_t give_up_ms = sk_clock_steady_ms() + PATIENCE_MS;; sk_clock_sleep_ms(POLL_MS)) {
        int64_t count;
        if (stores->redis_is_down || sk_redis_count_old_nodes(stores->redis, pool, &count) != SK_OK)
            return SK_OLD_NODES_UNKNOWN;
        if (count != SK_OLD_NODES_UNKNOWN || sk_clock_steady_ms() >= give_up_ms)
            return count;
    }
}

sk_outcome_t sk_old_release_shut_out(const sk_stores_t *stores, apr_pool_t *pool)
{
    int64_t version;
    SK_TRY(sk_schema_read_version(stores->mysql, pool, &version));
    if (version >= SK_SCHEMA_OWN_VERSION)
        return SK_OK;
    int64_t count = count_old_nodes(stores, pool);
    if (count == SK_OLD_NODES_UNKNOWN)
        return sk_refuse(SK_CONFLICT, "upgrade_unknown",
                         "Redis cannot say whether a node still runs release 1.0.0, which lacks "
                         "this feature. Try again when Redis is back.");
    if (count > 0)
        return sk_refuse(SK_CONFLICT, "upgrade_first count",
                         "Some nodes still run release 1.0.0 (%" PRId64
                         "), which lacks this feature. Upgrade or stop them first.",
                         count);
    return sk_schema_raise(stores->mysql, pool);
}
