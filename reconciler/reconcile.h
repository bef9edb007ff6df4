/* The reconciler's work. It needs no Apache, and is safe in a rush, twice at once, and to kill.
 * With read-only stores it changes nothing, and reports what it would do.
 *
 * If Redis counts 10 units and MySQL 8, two claims may be on their way, and releasing two units
 * would oversell. So counts only say where to look, and repairs go unit by unit. */
#pragma once

#include "line_work.h"
#include "stores/stores.h"

typedef enum {
    SK_JOB_NEW,
    SK_JOB_UNCOMPARED, /* its overdue orders have been expired */
    SK_JOB_SUSPECT,    /* its counts differ, or another process is publishing it */
    SK_JOB_DUE,        /* it needs only its routine check */
    SK_JOB_DONE,
    SK_JOB_LEFT, /* its check is left to another run */
    SK_JOB_FAILED,
} sk_job_stage_t;

/* One event in one run. */
typedef struct {
    sk_job_stage_t stage;
    sk_reconciliation_t result;
    sk_line_work_t line;
    bool has_counts; /* in its result */
    bool differs;    /* in a way that this run has seen, and has not repaired */
    int64_t end_ms;  /* of its sale */
} sk_event_job_t;

typedef struct {
    const sk_stores_t *stores;
    bool full;                /* compare every unit even where the counts agree */
    apr_array_header_t *jobs; /* of sk_event_job_t, by ascending id */
    int64_t young_after_ms;
} sk_reconciler_t;

/* Makes a job for only_event_id, or for every event if that is 0, and concludes the late payments
 * that were cut short. SK_NO_EVENT if neither store has that event. */
sk_outcome_t sk_reconcile_begin(sk_reconciler_t *reconciler, apr_pool_t *pool,
                                int64_t only_event_id);

/* Gives the recorders a moment to finish the claims that are queued now. */
sk_outcome_t sk_reconcile_await_recorders(sk_reconciler_t *reconciler, apr_pool_t *pool);

typedef enum {
    SK_DEPTH_URGENT, /* SK_BUSY where it would have to check every unit, or wait for a publisher */
    SK_DEPTH_AS_NEEDED, /* checks every unit if the counts differ */
    SK_DEPTH_FULL,
} sk_depth_t;

/* Compares and repairs the job's event, and adds what it finds to the job's result. */
sk_outcome_t sk_reconcile_event(const sk_reconciler_t *reconciler, apr_pool_t *pool,
                                sk_depth_t depth, sk_event_job_t *job);
