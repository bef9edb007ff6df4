/* Finds the events whose copy in Redis is missing, damaged or outdated, and publishes them. */
#pragma once

#include "stores/stores.h"

/* The work that one pass leaves to the next. One thread at a time. */
typedef struct sk_resync sk_resync_t;

sk_resync_t *sk_resync_make(apr_pool_t *pool);

/* A pass is cheap when all agrees, and takes about half a second when not, however large the events
 * are. It also relays the changes of orders. An event that another process is publishing is left to
 * it, and one that fails delays no other. With adopting, this pass and the following ones search
 * every event for codes that a platform added. */
sk_outcome_t sk_resync_pass(sk_resync_t *resync, const sk_stores_t *stores, apr_pool_t *pool,
                            bool adopting);

/* Whether the last pass left work only for want of time, so the next should follow at once. */
bool sk_resync_is_behind(const sk_resync_t *resync);

bool sk_resync_is_finished(const sk_resync_t *resync);

/* Adopts and publishes the events that a platform listed and MySQL has never seen, and removes
 * what is left of closed ones. */
sk_outcome_t sk_resync_strangers(const sk_stores_t *stores, apr_pool_t *pool);
