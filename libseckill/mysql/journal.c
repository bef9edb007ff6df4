#include "mysql/journal.h"

#include "mysql/statement.h"
#include "system/clock.h"

#include <inttypes.h>

#define RECONCILIATION_COLUMNS                                                               \
    "at_ms, full_due_at_ms, was_full, redis_count, db_count, completed, refunded, restored," \
    " conflicts"

sk_outcome_t sk_journal_begin_run(sk_mysql_t *mysql, apr_pool_t *pool, int64_t *run_id)
{
    SK_TRY(sk_mysql_runf(mysql, pool,
                         "INSERT INTO reconciler_runs (started_at_ms) VALUES (%" PRId64 ")",
                         sk_clock_wall_ms()));
    *run_id = (int64_t)mysql_insert_id(mysql->handle);
    return SK_OK;
}

sk_outcome_t sk_journal_end_run(sk_mysql_t *mysql, apr_pool_t *pool, int64_t run_id,
                                int exit_status)
{
    return sk_mysql_runf(mysql, pool,
                         "UPDATE reconciler_runs SET finished_at_ms = %" PRId64
                         ", exit_status = %d WHERE id = %" PRId64,
                         sk_clock_wall_ms(), exit_status, run_id);
}

sk_outcome_t sk_journal_last_success(sk_mysql_t *mysql, apr_pool_t *pool, int64_t *at_ms)
{
    return sk_mysql_select_integer(mysql, pool, at_ms,
                                   "SELECT finished_at_ms FROM reconciler_runs"
                                   " WHERE exit_status < 2 ORDER BY id DESC LIMIT 1");
}

sk_outcome_t sk_journal_note_repair(sk_mysql_t *mysql, apr_pool_t *pool, int64_t event_id,
                                    const char *action, const char *code, const char *detail)
{
    sk_statement_t insert = sk_statement_make(
        mysql, pool, "INSERT INTO repairs (event_id, at_ms, action, code, detail)");
    sk_statement_add_integer(&insert, " VALUES (", event_id);
    sk_statement_add_integer(&insert, ",", sk_clock_wall_ms());
    sk_statement_add_text(&insert, ",", action);
    sk_statement_add_text(&insert, ",", code);
    sk_statement_add_text(&insert, ",", detail);
    sk_statement_add(&insert, ")");
    return sk_statement_run(&insert);
}

sk_outcome_t sk_journal_has_rebuild(sk_mysql_t *mysql, apr_pool_t *pool, int64_t event_id,
                                    bool *has)
{
    int64_t found;
    SK_TRY(sk_mysql_select_integer(mysql, pool, &found,
                                   "SELECT 1 FROM repairs WHERE event_id = %" PRId64
                                   " AND action = 'rebuilt' LIMIT 1",
                                   event_id));
    *has = found;
    return SK_OK;
}

sk_outcome_t sk_journal_save(sk_mysql_t *mysql, apr_pool_t *pool, const sk_reconciliation_t *last)
{
    const sk_findings_t *found = &last->findings;
    const int64_t values[] = { last->at_ms,       last->full_due_at_ms, last->was_full,
                               last->redis_count, last->db_count,       found->completed,
                               found->refunded,   found->restored,      found->conflicts };
    sk_statement_t replace = sk_statement_make(
        mysql, pool, "REPLACE INTO reconciliations (event_id, " RECONCILIATION_COLUMNS ")");
    sk_statement_add_integer(&replace, " VALUES (", last->event_id);
    for (size_t i = 0; i < sizeof values / sizeof *values; i++)
        sk_statement_add_integer(&replace, ",", values[i]);
    sk_statement_add(&replace, ")");
    return sk_statement_run(&replace);
}

sk_outcome_t sk_journal_load(sk_mysql_t *mysql, apr_pool_t *pool, int64_t event_id,
                             sk_reconciliation_t *last)
{
    MYSQL_RES *rows;
    SK_TRY(sk_mysql_select(mysql, pool, &rows,
                           "SELECT " RECONCILIATION_COLUMNS
                           " FROM reconciliations WHERE event_id = %" PRId64,
                           event_id));
    *last = (sk_reconciliation_t){ .event_id = event_id };
    MYSQL_ROW row = mysql_fetch_row(rows);
    if (!row)
        return SK_OK;
    last->at_ms = sk_mysql_integer(*row++);
    last->full_due_at_ms = sk_mysql_integer(*row++);
    last->was_full = sk_mysql_integer(*row++);
    last->redis_count = sk_mysql_integer(*row++);
    last->db_count = sk_mysql_integer(*row++);
    last->findings.completed = sk_mysql_integer(*row++);
    last->findings.refunded = sk_mysql_integer(*row++);
    last->findings.restored = sk_mysql_integer(*row++);
    last->findings.conflicts = sk_mysql_integer(*row);
    return SK_OK;
}
