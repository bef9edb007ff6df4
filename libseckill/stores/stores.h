/* The connections on which a flow runs. One thread at a time. */
#pragma once

#include "model/findings.h"
#include "model/message.h"
#include "mysql/connection.h"
#include "redis/connection.h"

typedef struct {
    sk_redis_t *redis;
    sk_mysql_t *mysql;
    const char *actor; /* who is named in the audit trail and the orders' history */
    sk_channels_t channels;
    int64_t commit_wait_ms; /* a claim that takes longer has been answered "queued" */
    int phone_country;
    const char *beacon_url; /* for new draws; NULL for none */

    bool read_only;      /* for the reconciler's dry run */
    bool redis_is_down;  /* so work that can do without Redis need not wait for it */
    int64_t deadline_ms; /* optional, by the steady clock: for grants and relays in a request */
    /* Optional. Long work calls it between steps, and gives up with SK_BUSY if it returns false. */
    bool (*carry_on)(int64_t event_id, int64_t done, int64_t total);
} sk_stores_t;

sk_outcome_t sk_stores_report_progress(const sk_stores_t *stores, int64_t event_id, int64_t done,
                                       int64_t total);

/* SK_UNAVAILABLE once the deadline has passed. */
sk_outcome_t sk_stores_check_deadline(const sk_stores_t *stores);

/* Whether the last call to either store failed. mysql may be NULL. */
bool sk_stores_have_failed(const sk_stores_t *stores);
