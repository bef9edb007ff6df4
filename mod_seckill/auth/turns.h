/* Buyers' requests take turns at Redis, a few of each kind of work at a time on a node.
 *
 * Redis serves its connections in rotation. With a thousand requests on it at once, each round trip
 * of the dispatcher or of an operator's pause would wait behind a thousand others. Each kind has
 * turns of its own, so a crowd that asks for pictures delays no signed-in buyer's claim. */
#pragma once

#include "http/request.h"
#include "shm/node.h"

typedef struct {
    sk_request_t *request;
    apr_pool_t *permit_pool; /* NULL if the request needed no permit */
} sk_turn_t;

/* SK_BUSY after a wait of 2 s, or at once if too many wait. A request whose stores are open has
 * passed a bound already, this one or MySQL's, and goes ahead. */
sk_outcome_t sk_turn_begin(sk_request_t *request, sk_work_t work, sk_turn_t *turn);

/* Closes the stores that were opened in the turn, and returns outcome. */
sk_outcome_t sk_turn_end(const sk_turn_t *turn, sk_outcome_t outcome);
