#include "crew/outfit.h"

#include "config.h"
#include "crew/crew.h"
#include "database.h"
#include "shm/outage.h"
#include "system/clock.h"
#include "system/pool.h"

static bool while_on_duty(int64_t event_id, int64_t done, int64_t total)
{
    (void)event_id, (void)done, (void)total;
    return sk_crew_is_on_duty();
}

sk_outfit_t sk_outfit_make(apr_pool_t *pool)
{
    sk_outfit_t outfit = { sk_config_stores("resync"), sk_pool_make(pool), sk_pool_make(pool) };
    outfit.stores.redis = sk_redis_make(pool, &sk_config.redis);
    outfit.stores.carry_on = while_on_duty;
    return outfit;
}

static void drop_mysql(sk_outfit_t *outfit)
{
    apr_pool_clear(outfit->loan_pool);
    outfit->stores.mysql = NULL;
}

static sk_outcome_t run_once(sk_outfit_t *outfit, sk_job_t *job, void *baton)
{
    sk_outcome_t outcome = SK_OK;
    if (!outfit->stores.mysql)
        outcome = sk_database_borrow(outfit->loan_pool, &outfit->stores.mysql);
    if (outcome == SK_OK)
        outcome = job(&outfit->stores, outfit->scratch, baton);
    apr_pool_clear(outfit->scratch);
    return outcome;
}

static bool has_lost_mysql(const sk_outfit_t *outfit)
{
    return outfit->stores.mysql && sk_mysql_is_lost(outfit->stores.mysql);
}

sk_outcome_t sk_outfit_run(sk_outfit_t *outfit, sk_job_t *job, void *baton)
{
    bool reused = outfit->stores.mysql != NULL;
    int64_t began_ms = sk_clock_steady_ms();
    sk_outcome_t outcome = run_once(outfit, job, baton);
    bool timed_out = sk_clock_steady_ms() - began_ms >= sk_config.mysql_timeout_ms;
    if (reused && !timed_out && has_lost_mysql(outfit)) {
        drop_mysql(outfit);
        outcome = run_once(outfit, job, baton);
    }
    if (outcome == SK_UNAVAILABLE && outfit->stores.mysql)
        sk_outage_report(outfit->stores.redis, outfit->stores.mysql);
    /* After any error of the server's, a new connection may reach a new primary. */
    if (outcome == SK_UNAVAILABLE && (!outfit->stores.mysql || outfit->stores.mysql->error))
        drop_mysql(outfit);
    return outcome;
}
