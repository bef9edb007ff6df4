/* Long work on one event is done in turns, so that other events get theirs in between. */
#pragma once

#include "base/outcome.h"

#include <stdbool.h>
#include <stdint.h>

/* The caller keeps it from one turn of an event to the next. How far a publication has come is not
 * here but in Redis, for whichever process goes on with it. */
typedef struct {
    int64_t ends_ms; /* on the steady clock; 0 for never */
    bool ran_out;
    int64_t searched_codes;   /* of sn:<eid>, by adoption */
    int64_t retired_sequence; /* of a closed event's units */
} sk_turn_t;

/* Call after a step that leaves work to do. SK_BUSY if the turn is over. */
sk_outcome_t sk_turn_go_on(sk_turn_t *turn);
