/* The record of the reconciler's runs and of all repairs. */
#pragma once

#include "model/findings.h"
#include "mysql/connection.h"

sk_outcome_t sk_journal_begin_run(sk_mysql_t *mysql, apr_pool_t *pool, int64_t *run_id);
sk_outcome_t sk_journal_end_run(sk_mysql_t *mysql, apr_pool_t *pool, int64_t run_id,
                                int exit_status);

/* When a run last got through all its events, or 0. */
sk_outcome_t sk_journal_last_success(sk_mysql_t *mysql, apr_pool_t *pool, int64_t *at_ms);

sk_outcome_t sk_journal_note_repair(sk_mysql_t *mysql, apr_pool_t *pool, int64_t event_id,
                                    const char *action, const char *code, const char *detail);

/* Whether a rebuild of the event has ever been noted as a repair. */
sk_outcome_t sk_journal_has_rebuild(sk_mysql_t *mysql, apr_pool_t *pool, int64_t event_id,
                                    bool *has);

sk_outcome_t sk_journal_save(sk_mysql_t *mysql, apr_pool_t *pool, const sk_reconciliation_t *last);

/* last->at_ms is 0 if the event has never been reconciled. */
sk_outcome_t sk_journal_load(sk_mysql_t *mysql, apr_pool_t *pool, int64_t event_id,
                             sk_reconciliation_t *last);
