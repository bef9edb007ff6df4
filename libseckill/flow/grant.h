/* Gives units to buyers who have no request under way. It takes the steps of any claim (try,
 * record, settle) on the caller's own connections, so it needs no shared memory and no running
 * node.
 *
 * No node has to be told of the winners. A node could call one of them sold out only under a mark
 * from before the unit came free, and the claim script hands out nothing until all such marks are
 * gone. The script also logs each winner, and a node reads that log before it raises a new mark. */
#pragma once

#include "model/order.h"
#include "stores/stores.h"

typedef struct {
    sk_buyer_t buyer; /* in */
    /* SK_OK           order is the buyer's, and MySQL has it. It may be older than this call, and
     *                 then have another owner.
     * SK_SOLD_OUT, SK_DRAW, SK_PAUSED, SK_NOT_STARTED, SK_ENDED   as any buyer would be told
     * SK_TURN_OVER, SK_ALREADY_WON   this buyer has had an offer, or has an order in the group
     * SK_CONFLICT     MySQL refused all this buyer's claims
     * SK_UNAVAILABLE  not known, because the call failed first */
    sk_outcome_t outcome;
    sk_order_t order;
} sk_grant_t;

/* Serves any number of buyers, first to last. A reopening or a rebuild is waited out, for up to
 * 1.5 s. Call it outside a transaction. Safe to repeat, to kill and to run several times at once: a
 * buyer who has an order gets it back. After a failure, the outcomes known by then still stand.
 * With a deadline in stores, it needs a running node to record its claims. */
sk_outcome_t sk_grant(const sk_stores_t *stores, apr_pool_t *pool, int64_t event_id,
                      sk_grant_t *grants, size_t count);
