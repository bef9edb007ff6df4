/* Copies an event's units from MySQL to Redis, in steps that keep neither busy for long. */
#pragma once

#include "repair/turn.h"
#include "stores/stores.h"
#include "redis/copy.h"

#define SK_UNITS_PER_PAGE 250

typedef struct {
    const sk_stores_t *stores;
    const sk_lock_t *lock;
    int64_t generation;
    bool rebuilding;
    int64_t known_sequence;  /* Redis had been given the units up to here */
    sk_findings_t *findings; /* NULL where Redis is not expected to know the units */
    sk_turn_t *turn;
} sk_pager_t;

/* Copies the changes with a sequence in (after, until]. Each page first merges into MySQL the
 * orders that only Redis has. No claim can come between: either the event is stopped, or these
 * units are new to it. */
sk_outcome_t sk_pages_copy(const sk_pager_t *pager, apr_pool_t *pool, int64_t after, int64_t until);

/* Removes all keys of a closed event. */
sk_outcome_t sk_pages_retire(const sk_stores_t *stores, apr_pool_t *pool, const sk_lock_t *lock,
                             const sk_terms_t *terms, sk_turn_t *turn);
