/* Ends a sale for good. Its orders stay in MySQL, and Redis forgets it. */
#pragma once

#include "flow/event_change.h"

/* Safe to repeat. SK_CONFLICT unless the event is at the target's version. It is also that while
 * the event is not at rest, or if it changes during the closing; it may then have been paused. */
sk_outcome_t sk_close(const sk_stores_t *stores, apr_pool_t *pool, sk_event_target_t target);
