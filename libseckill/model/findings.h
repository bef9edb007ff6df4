/* What a comparison of the stores found for one event. */
#pragma once

#include "base/json.h"

/* Counted in units. */
typedef struct {
    int64_t adopted;   /* codes that only Redis had */
    int64_t invalid;   /* members of sn:<eid> that cannot be codes */
    int64_t completed; /* claims that had no order */
    int64_t refunded;  /* units released, as no order held them; a public name */
    int64_t expired;   /* those of them whose time to pay was over */
    int64_t restored;  /* orders that Redis lacked, or had in an older version */
    int64_t conflicts; /* shown codes on which the stores disagree */
    char rebuilt[128]; /* why the event's keys were rebuilt, or "" */
} sk_findings_t;

typedef struct {
    int64_t event_id;
    int64_t at_ms;
    int64_t full_due_at_ms;
    bool was_full; /* every unit was compared */
    int64_t stock;
    int64_t redis_count; /* count:<eid>, and the orders that hold a unit, before any repair */
    int64_t db_count;
    sk_findings_t findings;
} sk_reconciliation_t;

/* Whether the stores differed. Invalid codes do not count: nothing can be done about them here. */
bool sk_findings_any(const sk_findings_t *findings);

/* Adds the counts to object, as both the reconciler and the API name them. */
void sk_reconciliation_describe(const sk_reconciliation_t *result, json_object *object);
