/* Each event that needs work has a job, which is done in turns. A pass gives TURN_MS to the small
 * events and then as much to the large ones, so that neither kind waits for the other to finish.
 * The next pass looks at all events anew, and so notices one that has been damaged meanwhile. */
#include "repair/resync.h"

#include "repair/adopt.h"
#include "repair/publish.h"
#include "mysql/events.h"
#include "mysql/orders.h"
#include "redis/copy.h"
#include "system/clock.h"
#include "system/log.h"
#include "system/pool.h"

#include <apr_hash.h>
#include <inttypes.h>
#include <stdlib.h>

#define TURN_MS 200
#define SMALL_UNITS_MAX 2500 /* are rebuilt within a turn */

typedef struct {
    sk_edition_t edition; /* only the id, for an event that is closed or that MySQL lacks */
    bool is_large;
    int64_t rank; /* the lowest goes first */
    bool has_begun;
    bool is_adopted;
    bool is_done;
    sk_turn_t turn;
    sk_findings_t findings; /* they bound the rows that a rebuild adds to the journal */
} job_t;

struct sk_resync {
    apr_array_header_t *jobs;
    bool is_behind;
    bool must_plan_all;
    bool must_plan_strangers;
};

sk_resync_t *sk_resync_make(apr_pool_t *pool)
{
    sk_resync_t *resync = apr_pcalloc(pool, sizeof *resync);
    resync->jobs = apr_array_make(pool, 4, sizeof(job_t));
    return resync;
}

void sk_resync_begin_adoption(sk_resync_t *resync)
{
    resync->must_plan_all = resync->must_plan_strangers = true;
}

bool sk_resync_is_behind(const sk_resync_t *resync)
{
    return resync->is_behind;
}

bool sk_resync_is_finished(const sk_resync_t *resync)
{
    return resync->jobs->nelts == 0;
}

static sk_outcome_t adopt(const sk_stores_t *stores, apr_pool_t *pool, job_t *job)
{
    int64_t id = job->edition.event_id;
    sk_outcome_t outcome = sk_adopt_in_turns(stores, pool, id, false, &job->turn, &job->findings);
    if (outcome == SK_CONFLICT || outcome == SK_TOO_LARGE)
        sk_log(SK_LOG_WARNING, "Event %" PRId64 " is not fully adopted: %s", id, sk_cause(outcome));
    else if (outcome != SK_OK && outcome != SK_NO_EVENT)
        return outcome;
    job->is_adopted = true;
    job->turn.searched_codes = 0;
    return SK_OK;
}

static bool can_resume(const sk_copy_t *copy, const sk_edition_t *edition)
{
    return sk_publish_can_resume(copy, edition->last_sequence, edition->generation);
}

/* Adoption comes before each rebuild: after MySQL is restored from a backup, Redis has units that
 * it lacks. In the middle of a rebuild it would only read back the pages, so it waits. */
static sk_outcome_t take_turn(const sk_stores_t *stores, apr_pool_t *pool, job_t *job)
{
    int64_t id = job->edition.event_id;
    sk_copy_t copy;
    SK_TRY(sk_copy_read_status(stores->redis, pool, id, &copy));
    if (copy.locked) {
        job->is_done = !job->has_begun; /* it is the other process's, unless both take turns */
        return SK_BUSY;
    }
    job->has_begun = true;
    if (!can_resume(&copy, &job->edition) && (copy.fault || !job->is_adopted))
        SK_TRY(adopt(stores, pool, job));
    SK_TRY(sk_publish_try(stores, pool, id, &job->turn, &job->findings));
    job->is_done = job->is_adopted;
    return SK_OK;
}

static bool has_lost_a_store(const sk_stores_t *stores)
{
    return sk_redis_is_lost(stores->redis) || sk_mysql_is_lost(stores->mysql);
}

/* turn_ms is 0 to do all of the work. Returns the last failure. */
static sk_outcome_t take_turns(sk_resync_t *resync, const sk_stores_t *stores, apr_pool_t *pool,
                               bool of_large, int64_t turn_ms)
{
    sk_outcome_t last_failure = SK_OK;
    int64_t spent_ms = 0;
    apr_pool_t *scratch = sk_pool_make(pool);
    for (int i = 0; i < resync->jobs->nelts; i++, apr_pool_clear(scratch)) {
        job_t *job = &APR_ARRAY_IDX(resync->jobs, i, job_t);
        if (job->is_large != of_large)
            continue;
        if (turn_ms && spent_ms >= turn_ms) {
            resync->is_behind = true;
            break;
        }
        SK_TRY(sk_stores_report_progress(stores, job->edition.event_id, 0, 0));
        int64_t began_ms = sk_clock_steady_ms();
        job->turn.ends_ms = turn_ms ? began_ms + turn_ms : 0;
        job->turn.ran_out = false;
        sk_outcome_t outcome = take_turn(stores, scratch, job);
        /* A slow failure is not counted, or it would use up the others' time in every pass. */
        if (outcome == SK_OK || job->turn.ran_out) {
            spent_ms += sk_clock_steady_ms() - began_ms;
            resync->is_behind |= !job->is_done;
        } else if (outcome != SK_BUSY) {
            last_failure = outcome;
        }
        if (has_lost_a_store(stores))
            break;
    }
    return last_failure;
}

static job_t *job_for(sk_resync_t *resync, int64_t event_id)
{
    for (int i = 0; i < resync->jobs->nelts; i++)
        if (APR_ARRAY_IDX(resync->jobs, i, job_t).edition.event_id == event_id)
            return &APR_ARRAY_IDX(resync->jobs, i, job_t);
    job_t *job = apr_array_push(resync->jobs);
    *job = (job_t){ .edition.event_id = event_id, .is_large = true };
    return job;
}

static void drop_done_jobs(sk_resync_t *resync)
{
    job_t *jobs = (job_t *)resync->jobs->elts;
    int kept = 0;
    for (int i = 0; i < resync->jobs->nelts; i++)
        if (!jobs[i].is_done)
            jobs[kept++] = jobs[i];
    resync->jobs->nelts = kept;
}

static sk_outcome_t plan_strangers(sk_resync_t *resync, const sk_stores_t *stores, apr_pool_t *pool)
{
    apr_array_header_t *ids;
    SK_TRY(sk_adopt_find_strangers(stores, pool, &ids));
    for (int i = 0; i < ids->nelts; i++)
        job_for(resync, APR_ARRAY_IDX(ids, i, int64_t));
    resync->is_behind |= ids->nelts > 0;
    resync->must_plan_strangers = false;
    return SK_OK;
}

sk_outcome_t sk_resync_strangers(const sk_stores_t *stores, apr_pool_t *pool)
{
    sk_resync_t *resync = sk_resync_make(pool);
    SK_TRY(plan_strangers(resync, stores, pool));
    return take_turns(resync, stores, pool, true, 0);
}

static bool is_current(const sk_copy_t *copy, const sk_edition_t *edition)
{
    return copy && !copy->fault && !copy->pending_pause_ms && copy->version == edition->version &&
           copy->generation == edition->generation;
}

/* Small events go by urgency. Of the large ones, that with the least left to copy goes first, so
 * that an event of 10,000 units does not wait for one of a million. */
static void rank_job(job_t *job, const sk_edition_t *edition, const sk_copy_t *copy, int urgency)
{
    bool keeps_pages = copy && (!copy->fault || can_resume(copy, edition));
    job->edition = *edition;
    /* An event of few units may have a long line, which shows when its first turn runs out. */
    job->is_large = edition->last_sequence > SMALL_UNITS_MAX ||
                    (job->turn.ran_out && copy && copy->totals.line.entries > SMALL_UNITS_MAX);
    job->rank =
        job->is_large ? edition->last_sequence - (keeps_pages ? copy->sequence : 0) : urgency;
}

static int compare_jobs(const void *left, const void *right)
{
    const job_t *a = left, *b = right;
    if (a->edition.has_ended != b->edition.has_ended)
        return a->edition.has_ended ? 1 : -1;
    return (a->rank > b->rank) - (a->rank < b->rank);
}

static void plan(sk_resync_t *resync, apr_pool_t *pool, const apr_array_header_t *editions,
                 const apr_array_header_t *copies, bool all)
{
    apr_hash_t *unmatched = apr_hash_make(pool);
    for (int i = 0; i < copies->nelts; i++) {
        const sk_copy_t *copy = &APR_ARRAY_IDX(copies, i, sk_copy_t);
        apr_hash_set(unmatched, &copy->event_id, sizeof copy->event_id, copy);
    }
    for (int i = 0; i < editions->nelts; i++) {
        const sk_edition_t *edition = &APR_ARRAY_IDX(editions, i, sk_edition_t);
        const sk_copy_t *copy = apr_hash_get(unmatched, &edition->event_id, sizeof(int64_t));
        if (all || !is_current(copy, edition))
            rank_job(job_for(resync, edition->event_id), edition, copy, i);
        apr_hash_set(unmatched, &edition->event_id, sizeof(int64_t), NULL);
    }
    for (apr_hash_index_t *at = apr_hash_first(pool, unmatched); at; at = apr_hash_next(at))
        job_for(resync, ((const sk_copy_t *)apr_hash_this_val(at))->event_id);
    qsort(resync->jobs->elts, (size_t)resync->jobs->nelts, sizeof(job_t), compare_jobs);
}

/* If an old dump is loaded into a running Redis, its keys agree with each other, and a node that
 * has just started remembers no later state. Only MySQL's greater number of orders gives it
 * away. */
static sk_outcome_t invalidate_if_behind(const sk_stores_t *stores, apr_pool_t *pool, int64_t id)
{
    int64_t held_units;
    sk_copy_t copy;
    SK_TRY(sk_copy_read_status(stores->redis, pool, id, &copy));
    if (copy.fault)
        return SK_OK; /* which spares the count of a large event that is rebuilt anyway */
    SK_TRY(sk_orders_count_held(stores->mysql, pool, id, &held_units));
    SK_TRY(sk_copy_read_status(stores->redis, pool, id, &copy));
    if (copy.fault || copy.locked || copy.count >= held_units)
        return SK_OK;
    return sk_copy_invalidate(stores->redis, pool, &copy, "Redis has fewer orders than MySQL");
}

static sk_outcome_t work(sk_resync_t *resync, const sk_stores_t *stores, apr_pool_t *pool)
{
    sk_outcome_t small = take_turns(resync, stores, pool, false, TURN_MS);
    sk_outcome_t large =
        has_lost_a_store(stores) ? SK_OK : take_turns(resync, stores, pool, true, TURN_MS);
    drop_done_jobs(resync);
    return large != SK_OK ? large : small;
}

sk_outcome_t sk_resync_pass(sk_resync_t *resync, const sk_stores_t *stores, apr_pool_t *pool)
{
    apr_array_header_t *editions, *copies;
    resync->is_behind = false;
    SK_TRY(sk_publish_root(stores, pool));
    SK_TRY(sk_events_editions(stores->mysql, pool, &editions));
    for (int i = 0; resync->must_plan_all && i < editions->nelts; i++)
        SK_TRY(
            invalidate_if_behind(stores, pool, APR_ARRAY_IDX(editions, i, sk_edition_t).event_id));
    SK_TRY(sk_copy_read_all_statuses(stores->redis, pool, &copies));
    plan(resync, pool, editions, copies, resync->must_plan_all);
    resync->must_plan_all = false;
    SK_TRY(work(resync, stores, pool));
    return resync->must_plan_strangers ? plan_strangers(resync, stores, pool) : SK_OK;
}
