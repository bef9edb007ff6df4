/* The connections on which a flow runs. One thread at a time. */
#pragma once

#include "mysql/connection.h"
#include "redis/connection.h"

typedef struct {
    sk_redis_t *redis;
    sk_mysql_t *mysql;
    int phone_country;
    /* Optional. Long work calls it between steps, and gives up with SK_BUSY if it returns false. */
    bool (*carry_on)(int64_t event_id, int64_t done, int64_t total);
} sk_stores_t;

/* What a comparison of the stores found, counted in units. */
typedef struct {
    int64_t adopted;   /* codes that only Redis had */
    int64_t invalid;   /* members of sn:<eid> that cannot be codes */
    int64_t completed; /* claims that had no order */
    int64_t refunded;  /* units that were not free and had no order to hold them */
    int64_t restored;  /* orders that Redis lacked, or had in an older version */
    int64_t conflicts; /* shown codes on which the stores disagree */
    char rebuilt[128]; /* why the event's keys were rebuilt, or "" */
} sk_findings_t;

sk_outcome_t sk_stores_report_progress(const sk_stores_t *stores, int64_t event_id, int64_t done,
                                       int64_t total);

/* Whether the last call to either store failed. mysql may be NULL. */
bool sk_stores_have_failed(const sk_stores_t *stores);
