/* The reconciler's work. It needs no Apache, and is safe in a rush, twice at once, and to kill.
 * With read-only stores it changes nothing, and reports what it would do.
 *
 * If Redis counts 10 units and MySQL 8, two claims may be on their way, and releasing two units
 * would oversell. So counts only say where to look, and repairs go unit by unit. */
#pragma once

#include "stores/stores.h"

typedef struct {
    const sk_stores_t *stores;
    bool full;                     /* compare every unit even where the counts agree */
    apr_array_header_t *event_ids; /* of int64_t, ascending */
    int64_t young_after_ms;
} sk_reconciler_t;

/* Lists the events to reconcile: only_event_id, or all if that is 0. It gives the recorders a
 * moment to finish the claims that are queued now. SK_NO_EVENT if neither store has that event. */
sk_outcome_t sk_reconcile_begin(sk_reconciler_t *reconciler, apr_pool_t *pool,
                                int64_t only_event_id);

/* Reconciles one of those, and stores the result as its last. */
sk_outcome_t sk_reconcile_event(const sk_reconciler_t *reconciler, apr_pool_t *pool,
                                int64_t event_id, sk_reconciliation_t *result);
