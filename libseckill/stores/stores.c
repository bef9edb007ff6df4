#include "stores/stores.h"

#include "system/clock.h"

sk_outcome_t sk_stores_report_progress(const sk_stores_t *stores, int64_t event_id, int64_t done,
                                       int64_t total)
{
    if (stores->carry_on && !stores->carry_on(event_id, done, total))
        return sk_fail(SK_BUSY, "The work was interrupted.");
    return SK_OK;
}

sk_outcome_t sk_stores_check_deadline(const sk_stores_t *stores)
{
    if (stores->deadline_ms && sk_clock_steady_ms() >= stores->deadline_ms)
        return sk_fail(SK_UNAVAILABLE, "The work has taken too long.");
    return SK_OK;
}

/* After a call that succeeded, Redis's error code is "". */
bool sk_stores_have_failed(const sk_stores_t *stores)
{
    return (stores->mysql && stores->mysql->error) || sk_redis_is_lost(stores->redis) ||
           !sk_redis_failed_with(stores->redis, "");
}
