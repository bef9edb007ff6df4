/* Copies an event's entries from MySQL to Redis, in pages. A rebuild does so, and so does a draw,
 * to put them in the order of its lot while the event goes on answering. */
#pragma once

#include "redis/copy.h"
#include "repair/turn.h"
#include "stores/stores.h"

/* Goes on from where Redis notes that any process has stopped. It ends by telling Redis how far the
 * event's draw has come. */
sk_outcome_t sk_line_pages_copy(const sk_stores_t *stores, apr_pool_t *pool, const sk_lock_t *lock,
                                sk_turn_t *turn);
