/* The events that are not closed, as this node's board has them. Taking it never waits, and costs
 * Redis nothing however many events there are. Any thread. */
#pragma once

#include "gate.h"

typedef struct {
    sk_view_t *events;
    int count;
    int rebuilding; /* these are not among events, as their totals are unknown */
    int64_t queue_age_ms;
} sk_lineup_t;

/* False while the board is out of date. */
bool sk_lineup_take(apr_pool_t *pool, sk_lineup_t *lineup);
