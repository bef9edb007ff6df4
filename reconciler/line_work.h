/* What a run does for an event's line, as MySQL shows it. */
#pragma once

#include "stores/stores.h"

typedef struct {
    bool drew;
    int64_t granted;
} sk_line_work_t;

typedef sk_outcome_t sk_line_step_t(const sk_stores_t *stores, apr_pool_t *pool, int64_t event_id);

/* Takes the step, and adds to work what happened meanwhile, with whatever help from the nodes. */
sk_outcome_t sk_line_work_do(const sk_stores_t *stores, apr_pool_t *pool, int64_t event_id,
                             sk_line_step_t *step, sk_line_work_t *work);

/* For a dry run: what is due, if this many units are free. */
sk_outcome_t sk_line_work_foresee(const sk_stores_t *stores, apr_pool_t *pool, int64_t event_id,
                                  int64_t free_units, sk_line_work_t *work);
