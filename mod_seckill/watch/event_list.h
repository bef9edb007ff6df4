/* The events that are not closed, as this node's board has them. Taking it never waits, and costs
 * Redis nothing however many events there are. Any thread. */
#pragma once

#include "gate.h"

typedef struct {
    sk_snapshot_t *events;
    int count;
    int rebuilding; /* these are not among events, as their totals are unknown */
    int64_t queue_age_ms;
    int64_t entry_queue_age_ms;
} sk_event_list_t;

/* False while the board is out of date. */
bool sk_event_list_take(apr_pool_t *pool, sk_event_list_t *event_list);

/* How long after drawOn its winners are still without their orders; 0 otherwise. */
int64_t sk_event_draw_delay_ms(const sk_snapshot_t *event);
