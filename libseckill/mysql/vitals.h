/* What MySQL can tell an operator: its settings, its clock, and the work that is outstanding. */
#pragma once

#include "mysql/outbox.h"

typedef struct {
    bool is_read_only;
    bool flushes_commits;
    bool has_unsynced_binlog;
    int64_t reconciled_at_ms; /* 0 for never */
    int64_t conflicts;        /* in the events that are not closed */
    sk_backlog_t backlogs[SK_CHANNEL_COUNT];
} sk_mysql_vitals_t;

sk_outcome_t sk_mysql_read_vitals(sk_mysql_t *mysql, apr_pool_t *pool, sk_mysql_vitals_t *vitals);
sk_outcome_t sk_mysql_read_time(sk_mysql_t *mysql, apr_pool_t *pool, int64_t *now_ms);
