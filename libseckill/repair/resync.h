/* Finds the events whose copy in Redis is missing, damaged or outdated, and publishes them. */
#pragma once

#include "stores/stores.h"

/* The work that one pass leaves to the next. One thread at a time. */
typedef struct sk_resync sk_resync_t;

sk_resync_t *sk_resync_make(apr_pool_t *pool);

/* The next passes search every event for codes that a platform added. */
void sk_resync_begin_adoption(sk_resync_t *resync);

/* A pass is cheap when all agrees, and takes about half a second when not, however large the events
 * are. An event that another process is publishing is left to it. One that fails delays no other,
 * and the pass returns its failure. */
sk_outcome_t sk_resync_pass(sk_resync_t *resync, const sk_stores_t *stores, apr_pool_t *pool);

/* Whether the last pass left work only for want of time, so the next should follow at once. */
bool sk_resync_is_behind(const sk_resync_t *resync);

bool sk_resync_is_finished(const sk_resync_t *resync);

/* Adopts and publishes the events that a platform listed and MySQL has never seen, and removes
 * what is left of closed ones. */
sk_outcome_t sk_resync_strangers(const sk_stores_t *stores, apr_pool_t *pool);
