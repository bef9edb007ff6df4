#include "schedule.h"

#include "flow/expire.h"
#include "flow/line.h"
#include "mysql/journal.h"
#include "mysql/named_lock.h"
#include "system/clock.h"
#include "system/log.h"
#include "system/pool.h"

#include <inttypes.h>

#define HOUR_MS INT64_C(3600000)
#define LOCK_WAIT_MS 2000 /* for all events together; the check of a small one ends sooner */
#define LOCK_POLL_MS 50
#define ROUTINE_CHECKS 0 /* stands in a lock for the id of an event; none has this one */

typedef struct {
    const sk_reconciler_t *reconciler;
    sk_mysql_t *mysql;
    int64_t lock_wait_left_ms;
} schedule_t;

/* Moves the job on to a later stage. */
typedef sk_outcome_t step_t(schedule_t *schedule, apr_pool_t *pool, sk_event_job_t *job);

static bool is_due(const sk_reconciliation_t *last)
{
    return last->at_ms && last->full_due_at_ms <= sk_clock_wall_ms();
}

/* Two faults can cancel out in the counts, so every unit is compared now and then: hourly, daily
 * once the event is a day past, and on every run while it has a conflict. */
static int64_t next_full_check_ms(const sk_reconciliation_t *last, const sk_event_job_t *job)
{
    const sk_reconciliation_t *result = &job->result;
    if (result->findings.conflicts)
        return result->at_ms;
    if (last->at_ms && !result->was_full)
        return last->full_due_at_ms;
    return result->at_ms + (result->at_ms > job->end_ms + 24 * HOUR_MS ? 24 : 1) * HOUR_MS;
}

static sk_outcome_t conclude(const schedule_t *schedule, apr_pool_t *pool,
                             const sk_reconciliation_t *last, sk_event_job_t *job)
{
    job->stage = SK_JOB_DONE;
    job->result.full_due_at_ms = next_full_check_ms(last, job);
    if (schedule->reconciler->stores->read_only)
        return SK_OK;
    return sk_journal_save(schedule->mysql, pool, &job->result);
}

/* The event's stored result stays as it is, for the other run to replace. Its conflicts are
 * reported again, or this run would tell the operator that they had been settled. */
static sk_outcome_t leave_to_other_run(const schedule_t *schedule, apr_pool_t *pool,
                                       sk_event_job_t *job)
{
    sk_reconciliation_t last;
    SK_TRY(sk_journal_load(schedule->mysql, pool, job->result.event_id, &last));
    if (!job->result.findings.conflicts)
        job->result.findings.conflicts = last.findings.conflicts;
    job->stage = SK_JOB_LEFT;
    return SK_OK;
}

/* The last result is read only now: another run may have made the check since this one began. */
static sk_outcome_t finish(schedule_t *schedule, apr_pool_t *pool, sk_event_job_t *job)
{
    sk_reconciliation_t last;
    SK_TRY(sk_journal_load(schedule->mysql, pool, job->result.event_id, &last));
    bool full = schedule->reconciler->full || is_due(&last);
    SK_TRY(sk_reconcile_event(schedule->reconciler, pool, full ? SK_DEPTH_FULL : SK_DEPTH_AS_NEEDED,
                              job));
    return conclude(schedule, pool, &last, job);
}

/* Takes the step if the lock is free, and leaves the job as it is otherwise. */
static sk_outcome_t under_lock(schedule_t *schedule, apr_pool_t *pool, int64_t lock, step_t *step,
                               sk_event_job_t *job)
{
    bool is_locked;
    SK_TRY(sk_named_lock_try(schedule->mysql, pool, "check", lock, &is_locked));
    if (!is_locked)
        return SK_OK;
    sk_outcome_t outcome = step(schedule, pool, job);
    SK_TRY(sk_named_lock_release(schedule->mysql, pool, "check", lock));
    return outcome;
}

static sk_outcome_t try_to_finish(schedule_t *schedule, apr_pool_t *pool, sk_event_job_t *job)
{
    return under_lock(schedule, pool, job->result.event_id, finish, job);
}

static sk_outcome_t expire(schedule_t *schedule, apr_pool_t *pool, sk_event_job_t *job)
{
    sk_findings_t *findings = &job->result.findings;
    SK_TRY(sk_expire(schedule->reconciler->stores, pool, job->result.event_id, &findings->expired));
    findings->refunded += findings->expired;
    job->stage = SK_JOB_UNCOMPARED;
    return SK_OK;
}

static sk_outcome_t repair_urgently(schedule_t *schedule, apr_pool_t *pool, sk_event_job_t *job)
{
    sk_outcome_t outcome = sk_reconcile_event(schedule->reconciler, pool, SK_DEPTH_URGENT, job);
    job->stage = outcome == SK_BUSY ? SK_JOB_SUSPECT : SK_JOB_DUE;
    if (outcome != SK_OK)
        return outcome == SK_BUSY ? SK_OK : outcome;
    sk_reconciliation_t last;
    SK_TRY(sk_journal_load(schedule->mysql, pool, job->result.event_id, &last));
    return is_due(&last) ? SK_OK : conclude(schedule, pool, &last, job);
}

static sk_outcome_t check_suspect(schedule_t *schedule, apr_pool_t *pool, sk_event_job_t *job)
{
    for (;; schedule->lock_wait_left_ms -= LOCK_POLL_MS) {
        SK_TRY(try_to_finish(schedule, pool, job));
        if (job->stage == SK_JOB_DONE)
            return SK_OK;
        if (schedule->lock_wait_left_ms <= 0)
            return leave_to_other_run(schedule, pool, job);
        sk_clock_sleep_ms(LOCK_POLL_MS);
    }
}

/* Without the common lock, ten large events that fall due together would each get a run. */
static sk_outcome_t check_routinely(schedule_t *schedule, apr_pool_t *pool, sk_event_job_t *job)
{
    SK_TRY(under_lock(schedule, pool, ROUTINE_CHECKS, try_to_finish, job));
    return job->stage == SK_JOB_DONE ? SK_OK : leave_to_other_run(schedule, pool, job);
}

/* The lock only tells cron's runs that they need not check this event as well. */
static sk_outcome_t check_on_request(schedule_t *schedule, apr_pool_t *pool, sk_event_job_t *job)
{
    SK_TRY(try_to_finish(schedule, pool, job));
    return job->stage == SK_JOB_DONE ? SK_OK : finish(schedule, pool, job);
}

/* The job's stage stays, unless this fails. */
static sk_outcome_t serve_line(schedule_t *schedule, apr_pool_t *pool, sk_event_job_t *job)
{
    return sk_line_work_do(schedule->reconciler->stores, pool, job->result.event_id,
                           sk_line_catch_up, &job->line);
}

static sk_outcome_t ask_beacon(schedule_t *schedule, apr_pool_t *pool, sk_event_job_t *job)
{
    return sk_line_work_do(schedule->reconciler->stores, pool, job->result.event_id,
                           sk_line_ask_beacon, &job->line);
}

static sk_outcome_t rehearse(schedule_t *schedule, apr_pool_t *pool, sk_event_job_t *job)
{
    const sk_reconciliation_t *result = &job->result;
    SK_TRY(finish(schedule, pool, job));
    int64_t free_units =
        result->stock - result->db_count - result->findings.completed + result->findings.expired;
    return job->has_counts ? sk_line_work_foresee(schedule->reconciler->stores, pool,
                                                  result->event_id, free_units, &job->line)
                           : SK_OK;
}

static sk_outcome_t advance(schedule_t *schedule, apr_pool_t *pool, sk_job_stage_t stage,
                            step_t *step)
{
    const sk_reconciler_t *reconciler = schedule->reconciler;
    apr_pool_t *scratch = sk_pool_make(pool);
    for (int i = 0; i < reconciler->jobs->nelts; i++, apr_pool_clear(scratch)) {
        sk_event_job_t *job = &APR_ARRAY_IDX(reconciler->jobs, i, sk_event_job_t);
        sk_outcome_t outcome = job->stage == stage ? step(schedule, scratch, job) : SK_OK;
        if (outcome == SK_OK)
            continue;
        job->stage = SK_JOB_FAILED;
        if (sk_redis_is_lost(reconciler->stores->redis) || sk_mysql_is_lost(schedule->mysql))
            return outcome;
        sk_log(SK_LOG_ERROR, "Event %" PRId64 ": %s", job->result.event_id, sk_cause(outcome));
    }
    return SK_OK;
}

sk_outcome_t sk_schedule_run(sk_reconciler_t *reconciler, apr_pool_t *pool)
{
    schedule_t schedule = { reconciler, reconciler->stores->mysql, LOCK_WAIT_MS };
    SK_TRY(advance(&schedule, pool, SK_JOB_NEW, expire));
    SK_TRY(sk_reconcile_await_recorders(reconciler, pool));
    if (reconciler->stores->read_only)
        return advance(&schedule, pool, SK_JOB_UNCOMPARED, rehearse);
    SK_TRY(advance(&schedule, pool, SK_JOB_UNCOMPARED,
                   reconciler->full ? check_on_request : repair_urgently));
    SK_TRY(advance(&schedule, pool, SK_JOB_SUSPECT, check_suspect));
    /* After the repairs, which may have freed units, or rebuilt a line. */
    SK_TRY(advance(&schedule, pool, SK_JOB_DONE, serve_line));
    SK_TRY(advance(&schedule, pool, SK_JOB_DUE, serve_line));
    /* After all other lines, which a beacon that hangs must not delay. */
    SK_TRY(advance(&schedule, pool, SK_JOB_DONE, ask_beacon));
    SK_TRY(advance(&schedule, pool, SK_JOB_DUE, ask_beacon));
    return advance(&schedule, pool, SK_JOB_DUE, check_routinely);
}
