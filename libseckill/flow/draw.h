/* Holds a draw, stage by stage (model/draw.h). MySQL notes each stage, and the first process to
 * finish one decides it, so any number may run this at once, or die at any point. */
#pragma once

#include "repair/turn.h"
#include "stores/stores.h"

/* Ranking has the event's lock. An operator's change that waits for it gets it between turns. */
#define SK_DRAW_TURN_MS 300
#define SK_DRAW_REST_MS 30

/* Gives the event a secret and the beacon that stores name, unless it has a draw already. */
sk_outcome_t sk_draw_create(const sk_stores_t *stores, apr_pool_t *pool, int64_t event_id);

/* Takes the draw as far as it can go now. SK_BUSY unless it is then served: it may be too early,
 * the turn may be over, another process may be at work, or the beacon's round (flow/beacon.h)
 * or the winners' offers may be due. */
sk_outcome_t sk_draw_advance(const sk_stores_t *stores, apr_pool_t *pool, int64_t event_id,
                             sk_turn_t *turn);
