#include "mysql/draws.h"

#include "mysql/statement.h"

#include <apr_strings.h>
#include <inttypes.h>

sk_outcome_t sk_draws_create(sk_mysql_t *mysql, apr_pool_t *pool, const sk_draw_t *draw)
{
    sk_statement_t insert = sk_statement_make(mysql, pool, "INSERT INTO draws");
    sk_statement_add_integer(&insert, " SET event_id = ", draw->event_id);
    sk_statement_add_text(&insert, ", secret = ", draw->secret);
    sk_statement_add_text(&insert, ", chain = ", draw->beacon.url);
    sk_statement_add_integer(&insert, ", beacon_genesis_ms = ", draw->beacon.genesis_ms);
    sk_statement_add_integer(&insert, ", beacon_period_ms = ", draw->beacon.period_ms);
    sk_statement_add(&insert, " ON DUPLICATE KEY UPDATE event_id = event_id");
    return sk_statement_run(&insert);
}

sk_outcome_t sk_draws_delete(sk_mysql_t *mysql, apr_pool_t *pool, int64_t event_id)
{
    return sk_mysql_runf(mysql, pool, "DELETE FROM draws WHERE event_id = %" PRId64, event_id);
}

static sk_outcome_t load(sk_mysql_t *mysql, apr_pool_t *pool, int64_t event_id, const char *locking,
                         sk_draw_t *draw)
{
    MYSQL_RES *rows;
    SK_TRY(sk_mysql_select(mysql, pool, &rows,
                           "SELECT stage, secret, entry_count, entries_hash, seed, chain,"
                           " beacon_genesis_ms, beacon_period_ms, beacon_round, beacon, signature,"
                           " beacon_error <> ''"
                           " FROM draws WHERE event_id = %" PRId64 "%s",
                           event_id, locking));
    MYSQL_ROW row = mysql_fetch_row(rows);
    *draw = (sk_draw_t){ .event_id = event_id, .stage = SK_DRAW_SERVED };
    if (!row)
        return sk_fail(SK_NO_EVENT, "Event %" PRId64 " is no draw.", event_id);
    draw->stage = (sk_draw_stage_t)sk_mysql_integer(*row++);
    apr_cpystrn(draw->secret, *row++, sizeof draw->secret);
    draw->entry_count = sk_mysql_integer(*row++);
    apr_cpystrn(draw->entries_hash, *row++, sizeof draw->entries_hash);
    apr_cpystrn(draw->seed, *row++, sizeof draw->seed);
    sk_beacon_t *beacon = &draw->beacon;
    apr_cpystrn(beacon->url, *row++, sizeof beacon->url);
    beacon->genesis_ms = sk_mysql_integer(*row++);
    beacon->period_ms = sk_mysql_integer(*row++);
    beacon->round = sk_mysql_integer(*row++);
    apr_cpystrn(beacon->randomness, *row++, sizeof beacon->randomness);
    apr_cpystrn(beacon->signature, *row++, sizeof beacon->signature);
    draw->is_beacon_late = sk_mysql_integer(*row);
    return SK_OK;
}

sk_outcome_t sk_draws_load(sk_mysql_t *mysql, apr_pool_t *pool, int64_t event_id, sk_draw_t *draw)
{
    return load(mysql, pool, event_id, "", draw);
}

sk_outcome_t sk_draws_lock(sk_mysql_t *mysql, apr_pool_t *pool, int64_t event_id, sk_draw_t *draw)
{
    return load(mysql, pool, event_id, " FOR UPDATE", draw);
}

sk_outcome_t sk_draws_lock_shared(sk_mysql_t *mysql, apr_pool_t *pool, int64_t event_id,
                                  sk_draw_t *draw)
{
    sk_outcome_t outcome = load(mysql, pool, event_id, " LOCK IN SHARE MODE", draw);
    return outcome == SK_NO_EVENT ? SK_OK : outcome;
}

sk_outcome_t sk_draws_advance(sk_mysql_t *mysql, apr_pool_t *pool, sk_draw_t *draw)
{
    sk_statement_t update = sk_statement_make(mysql, pool, "UPDATE draws");
    sk_statement_add_integer(&update, " SET stage = ", draw->stage);
    sk_statement_add_integer(&update, ", entry_count = ", draw->entry_count);
    sk_statement_add_text(&update, ", entries_hash = ", draw->entries_hash);
    sk_statement_add_text(&update, ", beacon = ", draw->beacon.randomness);
    sk_statement_add_text(&update, ", signature = ", draw->beacon.signature);
    sk_statement_add_integer(&update, ", beacon_round = ", draw->beacon.round);
    sk_statement_add_text(&update, ", seed = ", draw->seed);
    sk_statement_add_integer(&update, " WHERE event_id = ", draw->event_id);
    sk_statement_add_integer(&update, " AND stage = ", (int64_t)draw->stage - 1);
    SK_TRY(sk_statement_run(&update));
    return sk_draws_load(mysql, pool, draw->event_id, draw);
}

sk_outcome_t sk_draws_store_page(sk_mysql_t *mysql, apr_pool_t *pool, int64_t event_id, int page,
                                 const char *ids)
{
    sk_statement_t insert = sk_statement_make(mysql, pool, "REPLACE INTO draw_pages");
    sk_statement_add_integer(&insert, " SET event_id = ", event_id);
    sk_statement_add_integer(&insert, ", page = ", page);
    sk_statement_add_text(&insert, ", ids = ", ids);
    return sk_statement_run(&insert);
}

sk_outcome_t sk_draws_load_page(sk_mysql_t *mysql, apr_pool_t *pool, int64_t event_id, int page,
                                const char **ids)
{
    MYSQL_RES *rows;
    SK_TRY(sk_mysql_select(mysql, pool, &rows,
                           "SELECT ids FROM draw_pages WHERE event_id = %" PRId64 " AND page = %d",
                           event_id, page));
    MYSQL_ROW row = mysql_fetch_row(rows);
    *ids = row ? row[0] : NULL;
    return SK_OK;
}

sk_outcome_t sk_draws_take_beacon_turn(sk_mysql_t *mysql, apr_pool_t *pool, int64_t event_id,
                                       int64_t now_ms, int64_t next_ms, bool *is_taken)
{
    SK_TRY(sk_mysql_runf(mysql, pool,
                         "UPDATE draws SET beacon_ask_at_ms = %" PRId64 " WHERE event_id = %" PRId64
                         " AND beacon_ask_at_ms <= %" PRId64,
                         next_ms, event_id, now_ms));
    *is_taken = mysql_affected_rows(mysql->handle) > 0;
    return SK_OK;
}

sk_outcome_t sk_draws_note_beacon_error(sk_mysql_t *mysql, apr_pool_t *pool, int64_t event_id,
                                        const char *error)
{
    return sk_mysql_runf(mysql, pool,
                         "UPDATE draws SET beacon_error = %s WHERE event_id = %" PRId64,
                         sk_mysql_quote(mysql, pool, error), event_id);
}

sk_outcome_t sk_draws_find_late_beacon(sk_mysql_t *mysql, apr_pool_t *pool, int64_t *event_id,
                                       const char **error)
{
    MYSQL_RES *rows;
    SK_TRY(sk_mysql_select(mysql, pool, &rows,
                           "SELECT event_id, beacon_error FROM draws"
                           " WHERE stage = %d AND beacon_error <> '' ORDER BY event_id LIMIT 1",
                           SK_DRAW_LISTED));
    MYSQL_ROW row = mysql_fetch_row(rows);
    *event_id = row ? sk_mysql_integer(row[0]) : 0;
    *error = row ? row[1] : "";
    return SK_OK;
}
