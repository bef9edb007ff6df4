/* The connections of a crew member that uses both stores. */
#pragma once

#include "flow/stores.h"

typedef struct {
    sk_stores_t stores;
    apr_pool_t *loan_pool;
    apr_pool_t *scratch;
} sk_outfit_t;

typedef sk_outcome_t sk_job_t(const sk_stores_t *stores, apr_pool_t *scratch, void *baton);

sk_outfit_t sk_outfit_make(apr_pool_t *pool);

/* Runs a job that is safe to repeat, and reports its failure. MySQL may have closed a connection
 * that was lying idle, so the job then gets a second try on a new one. */
sk_outcome_t sk_outfit_run(sk_outfit_t *outfit, sk_job_t *job, void *baton);
