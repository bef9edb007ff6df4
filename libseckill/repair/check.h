/* Compares every unit of an event while its sale goes on, and repairs them one by one. */
#pragma once

#include "stores/stores.h"
#include "redis/copy.h"

typedef struct {
    const sk_stores_t *stores;
    const sk_copy_t *copy;  /* as read before the check */
    int64_t last_sequence;  /* of the units to compare */
    int64_t young_after_ms; /* a claim that is queued since then is on its way, and is left alone */
    sk_findings_t *findings;
} sk_check_t;

/* *needs_rebuild is set for what only a rebuild repairs. Unless the stores are read-only, the check
 * stops there and leaves the counting to it. SK_BUSY if the event is published meanwhile. */
sk_outcome_t sk_check(const sk_check_t *check, apr_pool_t *pool, bool *needs_rebuild);
