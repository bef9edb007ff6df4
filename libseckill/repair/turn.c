#include "repair/turn.h"

#include "system/clock.h"

sk_outcome_t sk_turn_go_on(sk_turn_t *turn)
{
    turn->ran_out = turn->ends_ms && sk_clock_steady_ms() >= turn->ends_ms;
    return turn->ran_out ? sk_fail(SK_BUSY, "It is another event's turn.") : SK_OK;
}
