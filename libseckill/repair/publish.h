/* Makes Redis's copy of an event agree with MySQL. Safe at any time, from any number of processes,
 * and to kill at any point. */
#pragma once

#include "repair/turn.h"
#include "stores/stores.h"
#include "redis/copy.h"

/* Makes sure that Redis has a root that names MySQL's events. */
sk_outcome_t sk_publish_root(const sk_stores_t *stores, apr_pool_t *pool);

/* Copies what has changed while the sale goes on; or, if the copy cannot be trusted, stops the
 * event and rebuilds it. SK_BUSY if another process is at it, or the turn runs out. The next
 * call, from any process, goes on where this one stopped. */
sk_outcome_t sk_publish_try(const sk_stores_t *stores, apr_pool_t *pool, int64_t event_id,
                            sk_turn_t *turn, sk_findings_t *findings);

/* The same, but waits for the other process, and does all of the work. */
sk_outcome_t sk_publish(const sk_stores_t *stores, apr_pool_t *pool, int64_t event_id,
                        sk_findings_t *findings);

/* Why the copy needs a rebuild, or NULL. Without the event's lock it may be somebody's work in
 * progress. */
const char *sk_publish_find_fault(const sk_copy_t *copy, const sk_terms_t *terms, int64_t fence);

/* Whether the copy is a rebuild in progress whose pages can be kept. */
bool sk_publish_can_resume(const sk_copy_t *copy, int64_t last_sequence, int64_t fence);
