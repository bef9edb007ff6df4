/* Creates or changes an event: in MySQL first, and then in Redis. */
#pragma once

#include "flow/event_change.h"

#define SK_STOCK_UNCHANGED (-1)

typedef struct {
    sk_event_target_t target;
    int64_t stock;         /* the new total */
    sk_event_edit_t *edit; /* applies the other settings */
    void *baton;
} sk_setevent_t;

/* Safe to repeat. On success event is the result, and all nodes have it. */
sk_outcome_t sk_setevent(const sk_stores_t *stores, apr_pool_t *pool, const sk_setevent_t *change,
                         sk_event_t *event, sk_findings_t *findings);
