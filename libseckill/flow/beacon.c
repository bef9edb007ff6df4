#include "flow/beacon.h"

#include "mysql/draws.h"
#include "system/clock.h"
#include "system/post.h"
#include "system/log.h"

#include <apr_strings.h>
#include <inttypes.h>
#include <string.h>
#include <sys/param.h>

#define TIMEOUT_MS 2000 /* the caller's MySQL session is idle meanwhile */
#define PAUSE_MIN_MS 1000
#define PAUSE_MAX_MS 30000
#define USUAL_DELAY_MS 10000 /* of a round on its way to a relay */

_Static_assert(TIMEOUT_MS < SK_MYSQL_IDLE_LIMIT_S * 1000, "MySQL would drop the session");

static sk_outcome_t fetch(apr_pool_t *pool, const char *url, const char **reply)
{
    sk_post_t request = sk_post_make(pool, url, NULL);
    sk_post_result_t result = sk_post_and_wait(pool, &request, TIMEOUT_MS);
    *reply = result.body;
    if (!result.error && strlen(result.body) == SK_POST_REPLY_MAX)
        result.error = "The reply is too long";
    return result.error ? sk_fail(SK_UNAVAILABLE, "%s", result.error) : SK_OK;
}

static sk_outcome_t ask_info(apr_pool_t *pool, sk_beacon_t *beacon)
{
    const char *reply, *url = apr_pstrcat(pool, beacon->url, "/info", NULL);
    SK_TRY(fetch(pool, url, &reply));
    return sk_beacon_read_info(beacon, reply);
}

static sk_outcome_t ask_round(apr_pool_t *pool, sk_beacon_t *beacon)
{
    const char *reply;
    const char *url = apr_psprintf(pool, "%s/public/%" APR_INT64_T_FMT, beacon->url, beacon->round);
    SK_TRY(fetch(pool, url, &reply));
    return sk_beacon_read_round(beacon, reply);
}

sk_outcome_t sk_beacon_look_up(const sk_stores_t *stores, apr_pool_t *pool, sk_beacon_t *beacon)
{
    *beacon = (sk_beacon_t){ 0 };
    if (!stores->beacon_url)
        return SK_OK;
    apr_cpystrn(beacon->url, stores->beacon_url, sizeof beacon->url);
    if (ask_info(pool, beacon) == SK_OK)
        return SK_OK;
    return sk_refuse(SK_CONFLICT, "beacon_down cause",
                     "The beacon cannot be used (%s). Try again, or correct SeckillDrawBeacon.",
                     apr_pstrdup(pool, sk_cause(SK_UNAVAILABLE)));
}

static sk_outcome_t note_failure(sk_mysql_t *mysql, apr_pool_t *pool, const sk_draw_t *draw)
{
    const char *cause = apr_pstrdup(pool, sk_cause(SK_UNAVAILABLE));
    if (!draw->is_beacon_late)
        sk_log(SK_LOG_WARNING,
               "The draw of event %" PRId64 " waits for round %" PRId64 " of its beacon: %s.",
               draw->event_id, draw->beacon.round, cause);
    return sk_draws_note_beacon_error(mysql, pool, draw->event_id, cause);
}

sk_outcome_t sk_beacon_collect(const sk_stores_t *stores, apr_pool_t *pool, int64_t event_id)
{
    sk_draw_t draw;
    SK_TRY(sk_draws_load(stores->mysql, pool, event_id, &draw));
    int64_t now_ms = sk_clock_wall_ms(), late_ms = now_ms - sk_beacon_round_ms(&draw.beacon);
    if (draw.stage != SK_DRAW_LISTED || !draw.beacon.round || late_ms < 0)
        return SK_OK;
    bool is_taken;
    int64_t next_ms = now_ms + MIN(PAUSE_MIN_MS + late_ms / 4, PAUSE_MAX_MS);
    SK_TRY(sk_draws_take_beacon_turn(stores->mysql, pool, event_id, now_ms, next_ms, &is_taken));
    if (!is_taken)
        return SK_OK;
    if (ask_round(pool, &draw.beacon) != SK_OK)
        return late_ms < USUAL_DELAY_MS ? SK_OK : note_failure(stores->mysql, pool, &draw);
    sk_draw_reveal(&draw);
    return sk_draws_advance(stores->mysql, pool, &draw);
}
