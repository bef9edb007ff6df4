/* Asking a draw's beacon. Each function may wait up to two seconds for it. */
#pragma once

#include "model/beacon.h"
#include "stores/stores.h"

/* The chain that stores name, or none. SK_CONFLICT if it cannot be used now. */
sk_outcome_t sk_beacon_look_up(const sk_stores_t *stores, apr_pool_t *pool, sk_beacon_t *beacon);

/* If the draw waits for a round that is due, asks for it and reveals the seed. All processes take
 * turns at that, ever more rarely. A beacon's failure is noted in the draw, and is SK_OK. */
sk_outcome_t sk_beacon_collect(const sk_stores_t *stores, apr_pool_t *pool, int64_t event_id);
