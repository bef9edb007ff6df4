/* An operator's change to an event: in MySQL first, and then in Redis. */
#pragma once

#include "stores/stores.h"
#include "model/event.h"

/* The event to be changed, as the author of the change knows it. */
typedef struct {
    int64_t id;
    const int64_t *if_version; /* see model/revision.h */
} sk_event_target_t;

/* Runs in a transaction with the event locked, and again after a deadlock. A new event's version
 * is 0. A failure leaves everything as it was. */
typedef sk_outcome_t sk_event_edit_t(void *baton, sk_event_t *event);

/* Stores the edited event as its next version, with a line in the audit trail under action. An edit
 * that changes nothing stores nothing. SK_NO_EVENT if there is none; SK_CONFLICT if it is closed,
 * or not at the target's version. */
sk_outcome_t sk_event_change_store(const sk_stores_t *stores, apr_pool_t *pool,
                                   sk_event_target_t target, const char *action,
                                   sk_event_edit_t *edit, void *baton, sk_event_t *event);

/* The same, but creates the event if there is none. */
sk_outcome_t sk_event_change_store_new(const sk_stores_t *stores, apr_pool_t *pool,
                                       sk_event_target_t target, const char *action,
                                       sk_event_edit_t *edit, void *baton, sk_event_t *event);

/* Publishes the event, and returns when all nodes have it. If that fails, resync finishes it. */
sk_outcome_t sk_event_change_announce(const sk_stores_t *stores, apr_pool_t *pool, int64_t event_id,
                                      sk_findings_t *findings);
