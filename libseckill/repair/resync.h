/* Finds the events whose copy in Redis is missing, damaged or outdated, and publishes them. */
#pragma once

#include "stores/stores.h"

/* It is cheap when all agrees. An event that another process is publishing is left to it, and one
 * that fails delays no other. A long pass leaves the rest to the next call. With adopting, every
 * event is searched for codes that a platform added. */
sk_outcome_t sk_resync(const sk_stores_t *stores, apr_pool_t *pool, bool adopting);

/* Adopts and publishes the events that a platform listed and MySQL has never seen, and removes
 * what is left of closed ones. */
sk_outcome_t sk_resync_strangers(const sk_stores_t *stores, apr_pool_t *pool);
