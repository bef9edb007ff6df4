/* Watches Sentinel for a new primary. After a planned failover the old one goes on answering for
 * some seconds, so open connections would not notice. */
#include "config.h"
#include "crew/crew.h"
#include "redis/sentinel.h"
#include "shm/node.h"

#define PERIOD_MS 200

void sk_sentinel_watch_run(apr_pool_t *pool)
{
    (void)pool;
    sk_primary_t known = { 0 }, primary;
    while (sk_config.redis.sentinel_count > 0 && sk_crew_rest(known.port ? PERIOD_MS : 1)) {
        if (sk_sentinel_locate(&sk_config.redis, NULL, &primary) != SK_OK) {
            sk_crew_rest(PERIOD_MS);
        } else if (!sk_primary_equals(&primary, &known)) {
            known = primary;
            sk_node->health.redis_moves++;
        }
    }
}
