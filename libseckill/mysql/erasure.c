#include "mysql/erasure.h"

#include "mysql/entries.h"
#include "mysql/orders.h"

#include <apr_strings.h>
#include <inttypes.h>

#define ROWS_AT_ONCE 200000 /* keeps each statement far from its time-out */

sk_outcome_t sk_erasure_find_phone(sk_mysql_t *mysql, apr_pool_t *pool, int64_t account_id,
                                   char phone[SK_PHONE_SIZE])
{
    MYSQL_RES *rows;
    SK_TRY(sk_mysql_select(mysql, pool, &rows,
                           "SELECT phone FROM accounts WHERE id = %" PRId64 " UNION ALL"
                           " SELECT phone FROM orders WHERE buyer = 'account:%" PRId64 "' UNION ALL"
                           " SELECT phone FROM entries WHERE buyer = 'account:%" PRId64 "' LIMIT 1",
                           account_id, account_id, account_id));
    MYSQL_ROW row = mysql_fetch_row(rows);
    apr_cpystrn(phone, row ? row[0] : "", SK_PHONE_SIZE);
    return SK_OK;
}

/* Adds each row that meets the condition to an array of MYSQL_ROW. An index of the phones or the
 * owners would spare this rare search, but would slow every claim or entry. */
static sk_outcome_t scan(const sk_statement_t *condition, const char *columns, const char *table,
                         apr_array_header_t *found)
{
    sk_mysql_t *mysql = condition->mysql;
    apr_pool_t *pool = condition->pool;
    int64_t last_row;
    SK_TRY(sk_mysql_select_integer(mysql, pool, &last_row, "SELECT MAX(id) FROM %s", table));
    for (int64_t after = 0; after < last_row; after += ROWS_AT_ONCE) {
        MYSQL_RES *rows;
        SK_TRY(sk_mysql_select(mysql, pool, &rows,
                               "SELECT DISTINCT %s FROM %s FORCE INDEX (PRIMARY)"
                               " WHERE id > %" PRId64 " AND id <= %" PRId64 " AND (%s)",
                               columns, table, after, after + ROWS_AT_ONCE, condition->text));
        for (MYSQL_ROW row; (row = mysql_fetch_row(rows));)
            APR_ARRAY_PUSH(found, MYSQL_ROW) = row;
    }
    return SK_OK;
}

sk_outcome_t sk_erasure_find_account_keys(sk_mysql_t *mysql, apr_pool_t *pool, const char *phone,
                                          apr_array_header_t **keys)
{
    sk_statement_t condition = sk_statement_make(mysql, pool, "buyer LIKE 'account:%'");
    sk_statement_add_phone(&condition, " AND phone IN (", phone);
    sk_statement_add(&condition, ")");
    apr_array_header_t *rows = apr_array_make(pool, 1, sizeof(MYSQL_ROW));
    SK_TRY(scan(&condition, "buyer", "orders", rows));
    SK_TRY(scan(&condition, "buyer", "entries", rows));
    *keys = apr_array_make(pool, 1, sizeof(const char *));
    for (int i = 0; i < rows->nelts; i++)
        APR_ARRAY_PUSH(*keys, const char *) = APR_ARRAY_IDX(rows, i, MYSQL_ROW)[0];
    return SK_OK;
}

static void add_identities(sk_statement_t *statement, const apr_array_header_t *identities)
{
    for (int i = 0; i < identities->nelts; i++) {
        const sk_buyer_t *identity = &APR_ARRAY_IDX(identities, i, sk_buyer_t);
        sk_statement_add_phone(statement, i ? " OR buyer IN (" : "buyer IN (", identity->key);
        sk_statement_add(statement, ")");
        if (identity->owner[0])
            sk_statement_add_text(statement, " OR owner = ", identity->owner);
    }
}

sk_outcome_t sk_erasure_find_entries(sk_mysql_t *mysql, apr_pool_t *pool,
                                     const apr_array_header_t *identities,
                                     apr_array_header_t **entries)
{
    sk_statement_t condition = sk_statement_make(mysql, pool, "");
    add_identities(&condition, identities);
    apr_array_header_t *rows = apr_array_make(pool, 1, sizeof(MYSQL_ROW));
    SK_TRY(scan(&condition, SK_ENTRY_COLUMNS, "entries", rows));
    *entries = apr_array_make(pool, rows->nelts, sizeof(sk_entry_t));
    for (int i = 0; i < rows->nelts; i++)
        SK_TRY(sk_entries_read_row(APR_ARRAY_IDX(rows, i, MYSQL_ROW), apr_array_push(*entries)));
    return SK_OK;
}

sk_outcome_t sk_erasure_blank_entry(sk_mysql_t *mysql, apr_pool_t *pool, const sk_entry_t *entry)
{
    return sk_mysql_runf(
        mysql, pool,
        "UPDATE entries SET buyer = entry_id, phone = '', owner = '', open_in_group = NULL"
        " WHERE buyer = %s AND event_id = %" PRId64,
        sk_mysql_quote(mysql, pool, entry->buyer.key), entry->event_id);
}

sk_outcome_t sk_erasure_find_orders(sk_mysql_t *mysql, apr_pool_t *pool,
                                    const apr_array_header_t *identities,
                                    apr_array_header_t **orders)
{
    sk_statement_t select = sk_orders_select(mysql, pool);
    sk_statement_add(&select, " WHERE ");
    add_identities(&select, identities);
    return sk_orders_fetch(&select, orders);
}

/* An operator's reference may be the payer's name. A payment service's id must stay: it is needed
 * for a refund, and without it a repeated notice would count as a second payment. */
static sk_outcome_t blank_typed_references(sk_mysql_t *mysql, apr_pool_t *pool,
                                           const char *quoted_id)
{
    /* Release 1.0.0 does not note which is which, but it stores a payment just after the change
     * that it causes, and the order's history says who made that. */
    SK_TRY(sk_mysql_runf(
        mysql, pool,
        "UPDATE payments p SET is_typed = TRUE WHERE claim_id = %s AND is_typed IS NULL"
        " AND EXISTS (SELECT 1 FROM order_changes c WHERE c.claim_id = p.claim_id"
        " AND c.state IN ('paid', 'refund_due') AND c.actor <> 'payment service'"
        " AND p.at_ms BETWEEN c.at_ms AND c.at_ms + 5000) ORDER BY at_ms LIMIT 1",
        quoted_id));
    return sk_mysql_runf(
        mysql, pool,
        "UPDATE payments SET id = CONCAT('erased:', UUID()) WHERE claim_id = %s AND is_typed",
        quoted_id);
}

/* A webhook may still be waiting, and the shop refunds by the payment service's id. */
static sk_outcome_t blank_webhooks(sk_mysql_t *mysql, apr_pool_t *pool, const char *quoted_id)
{
    return sk_mysql_runf(
        mysql, pool,
        "UPDATE messages m SET payment = JSON_SET(payment, '$.payment', 'erased')"
        " WHERE claim_id = %s AND payment IS NOT NULL AND NOT EXISTS (SELECT 1 FROM payments p"
        " WHERE p.id = CAST(JSON_UNQUOTE(JSON_EXTRACT(m.payment, '$.payment')) AS BINARY)"
        " AND p.is_typed = FALSE)",
        quoted_id);
}

sk_outcome_t sk_erasure_blank_order(sk_mysql_t *mysql, apr_pool_t *pool, const char *order_id)
{
    const char *quoted_id = sk_mysql_quote(mysql, pool, order_id);
    SK_TRY(sk_mysql_runf(
        mysql, pool,
        "UPDATE orders SET buyer = claim_id, phone = '', owner = '', group_buyer = NULL"
        " WHERE claim_id = %s",
        quoted_id));
    SK_TRY(blank_typed_references(mysql, pool, quoted_id));
    SK_TRY(blank_webhooks(mysql, pool, quoted_id));
    SK_TRY(sk_mysql_runf(mysql, pool,
                         "UPDATE shipments SET address = NULL, tracking = '' WHERE claim_id = %s",
                         quoted_id));
    return sk_mysql_runf(mysql, pool, "UPDATE order_changes SET reason = '' WHERE claim_id = %s",
                         quoted_id);
}
