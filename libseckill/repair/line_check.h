/* Compares every entry of an event, and its place in the line, while its sale goes on. */
#pragma once

#include "redis/copy.h"
#include "stores/stores.h"

/* copy is as read before, and has no fault. It changes nothing: only a rebuild repairs a line.
 * SK_BUSY if the event is rebuilt meanwhile. */
sk_outcome_t sk_line_check(const sk_stores_t *stores, apr_pool_t *pool, const sk_terms_t *terms,
                           const sk_copy_t *copy, bool *differs);
