/* Keeps a draw, a waiting list or a group from becoming a plain sale when MySQL is restored from a
 * backup that was made before them. */
#pragma once

#include "redis/copy.h"
#include "stores/stores.h"

/* Stores an event that only Redis has. */
sk_outcome_t sk_adopt_line_create(const sk_stores_t *stores, apr_pool_t *pool,
                                  const sk_copy_t *copy, sk_event_t *event);

/* If the copy is newer than MySQL's event, takes those settings from it, and updates *event. */
sk_outcome_t sk_adopt_line_settings(const sk_stores_t *stores, apr_pool_t *pool,
                                    const sk_copy_t *copy, sk_event_t *event);
