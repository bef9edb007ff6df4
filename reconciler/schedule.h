/* The order of a run's work, and how runs share it. Cron starts one every minute, while a check of
 * every unit of a large event can take longer than that. So a run takes all events through one step
 * before the next, the most urgent first:
 *
 * 1. It expires unpaid orders.
 * 2. It compares counts, and makes the repairs that need no check of every unit.
 * 3. It checks the events that still differ, unless another run is checking that event.
 * 4. It makes the routine checks that are due, unless another run is making any.
 *
 * A dry run and --full were asked for by a person, and leave nothing to another run. */
#pragma once

#include "reconcile.h"

/* Takes each of reconciler->jobs as far as it can. An event that fails is logged, and the others go
 * on; only the loss of a store ends it early. */
sk_outcome_t sk_schedule_run(sk_reconciler_t *reconciler, apr_pool_t *pool);
