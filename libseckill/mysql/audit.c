#include "mysql/audit.h"

#include "mysql/rows.h"
#include "system/clock.h"

sk_outcome_t sk_audit_note(sk_mysql_t *mysql, apr_pool_t *pool, const sk_audit_entry_t *entry)
{
    sk_statement_t insert = sk_statement_make(
        mysql, pool, "INSERT INTO audit (at_ms, actor, action, event_id, detail)");
    sk_statement_add_integer(&insert, " VALUES (",
                             entry->at_ms ? entry->at_ms : sk_clock_wall_ms());
    sk_statement_add_text(&insert, ",", entry->actor);
    sk_statement_add_text(&insert, ",", entry->action);
    sk_statement_add_integer(&insert, ",", entry->event_id);
    sk_statement_add_text(&insert, ",", entry->detail ? sk_json_text(entry->detail) : "{}");
    sk_statement_add(&insert, ")");
    return sk_statement_run(&insert);
}

sk_outcome_t sk_audit_list(sk_mysql_t *mysql, apr_pool_t *pool, int64_t event_id, int64_t before_id,
                           int64_t limit, json_object *array)
{
    sk_statement_t select = sk_statement_make(mysql, pool,
                                              "SELECT id, at_ms AS time, actor AS user, action,"
                                              " NULLIF(event_id, 0) AS event, detail AS detailJson"
                                              " FROM audit");
    sk_statement_add_integer(&select, " WHERE id < ", before_id);
    if (event_id)
        sk_statement_add_integer(&select, " AND event_id = ", event_id);
    sk_statement_add_integer(&select, " ORDER BY id DESC LIMIT ", limit);
    return sk_rows_to_json(&select, array);
}
