/* Takes into MySQL what a platform wrote into the public keys. It only adds, and is safe to repeat,
 * because the platform may be half-way through. */
#pragma once

#include "repair/turn.h"
#include "stores/stores.h"

/* Adopts the event if MySQL has never seen it, and then its unknown codes. SK_NO_EVENT if neither
 * store has it. Unless thorough, a long list of codes is read only if its size is not the stock. */
sk_outcome_t sk_adopt(const sk_stores_t *stores, apr_pool_t *pool, int64_t event_id, bool thorough,
                      sk_findings_t *findings);

/* The same, but SK_BUSY when the turn runs out. */
sk_outcome_t sk_adopt_in_turns(const sk_stores_t *stores, apr_pool_t *pool, int64_t event_id,
                               bool thorough, sk_turn_t *turn, sk_findings_t *findings);

/* The ids in the list "events" that MySQL has never seen or has closed, as an array of int64_t. */
sk_outcome_t sk_adopt_find_strangers(const sk_stores_t *stores, apr_pool_t *pool,
                                     apr_array_header_t **ids);
