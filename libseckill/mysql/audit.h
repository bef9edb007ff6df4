/* The audit trail: who changed what, and when. */
#pragma once

#include "base/json.h"
#include "mysql/connection.h"

typedef struct {
    int64_t at_ms; /* 0 for now */
    const char *actor;
    const char *action;
    int64_t event_id;    /* 0 for none */
    json_object *detail; /* may be NULL; never a phone number or a buyer's words */
} sk_audit_entry_t;

/* Call it in the transaction of the change. */
sk_outcome_t sk_audit_note(sk_mysql_t *mysql, apr_pool_t *pool, const sk_audit_entry_t *entry);

/* Appends the newest entries with an id below before_id. An event_id of 0 means all. */
sk_outcome_t sk_audit_list(sk_mysql_t *mysql, apr_pool_t *pool, int64_t event_id, int64_t before_id,
                           int64_t limit, json_object *array);
