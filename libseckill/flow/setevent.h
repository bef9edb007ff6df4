/* Creates or changes an event: in MySQL first, and then in Redis. */
#pragma once

#include "flow/stores.h"
#include "model/event.h"

#define SK_STOCK_UNCHANGED (-1)

typedef struct {
    int64_t event_id;
    int64_t stock; /* the new total */
    /* Applies the other settings to the stored event, or to a new one, whose version is 0. It may
     * run more than once, and its failure leaves everything as it was. */
    sk_outcome_t (*edit)(void *baton, sk_event_t *event);
    void *baton;
} sk_event_change_t;

/* Safe to repeat. On success event is the result, and all nodes have it. */
sk_outcome_t sk_setevent(const sk_stores_t *stores, apr_pool_t *pool,
                         const sk_event_change_t *change, sk_event_t *event,
                         sk_findings_t *findings);

/* The end of every change to an event that MySQL has committed. If it fails, resync finishes it. */
sk_outcome_t sk_setevent_announce(const sk_stores_t *stores, apr_pool_t *pool, int64_t event_id,
                                  sk_findings_t *findings);
