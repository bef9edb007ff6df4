#include "mysql/shipments.h"

#include "mysql/statement.h"

#include <inttypes.h>

sk_outcome_t sk_shipments_are_due(sk_mysql_t *mysql, apr_pool_t *pool, int64_t event_id,
                                  bool *are_due)
{
    int64_t ship;
    SK_TRY(sk_mysql_select_integer(mysql, pool, &ship,
                                   "SELECT ship FROM events WHERE id = %" PRId64, event_id));
    *are_due = ship;
    return SK_OK;
}

sk_outcome_t sk_shipments_load(sk_mysql_t *mysql, apr_pool_t *pool, const sk_order_t *orders,
                               int count, apr_hash_t **shipments)
{
    *shipments = apr_hash_make(pool);
    apr_hash_t *asked = apr_hash_make(pool);
    sk_statement_t select = sk_statement_make(
        mysql, pool, "SELECT claim_id, version, address, tracking FROM shipments");
    for (const sk_order_t *order = orders; order < orders + count; order++) {
        if (order->version <= 1)
            continue; /* a claim brings no address, so most orders cost no query */
        sk_statement_add_text(&select, apr_hash_count(asked) ? "," : " WHERE claim_id IN (",
                              order->id);
        apr_hash_set(asked, order->id, APR_HASH_KEY_STRING, order);
    }
    if (apr_hash_count(asked) == 0)
        return SK_OK;
    sk_statement_add(&select, ") ORDER BY claim_id, version");
    MYSQL_RES *rows;
    SK_TRY(sk_statement_select(&select, &rows));
    for (MYSQL_ROW row; (row = mysql_fetch_row(rows));) {
        const sk_order_t *order = apr_hash_get(asked, row[0], APR_HASH_KEY_STRING);
        if (sk_mysql_integer(row[1]) > order->version)
            continue;
        sk_shipment_t *shipment = apr_palloc(pool, sizeof *shipment);
        *shipment = (sk_shipment_t){ row[2], row[3] };
        apr_hash_set(*shipments, row[0], APR_HASH_KEY_STRING, shipment);
    }
    return SK_OK;
}

const sk_shipment_t *sk_shipments_of(apr_hash_t *shipments, const sk_order_t *order)
{
    static const sk_shipment_t none = { NULL, "" };
    const sk_shipment_t *found = apr_hash_get(shipments, order->id, APR_HASH_KEY_STRING);
    return found ? found : &none;
}

sk_outcome_t sk_shipments_load_one(sk_mysql_t *mysql, apr_pool_t *pool, const sk_order_t *order,
                                   sk_shipment_t *shipment)
{
    apr_hash_t *shipments;
    SK_TRY(sk_shipments_load(mysql, pool, order, 1, &shipments));
    *shipment = *sk_shipments_of(shipments, order);
    return SK_OK;
}

static const char *quote_or_null(sk_mysql_t *mysql, apr_pool_t *pool, const char *text)
{
    return text ? sk_mysql_quote(mysql, pool, text) : "NULL";
}

sk_outcome_t sk_shipments_add(sk_mysql_t *mysql, apr_pool_t *pool, const sk_order_t *order,
                              const sk_shipment_t *shipment, const char *changed)
{
    return sk_mysql_runf(mysql, pool,
                         "INSERT INTO shipments (claim_id, version, changed, address, tracking)"
                         " VALUES (%s, %" PRId64 ", %s, %s, %s)",
                         sk_mysql_quote(mysql, pool, order->id), order->version,
                         quote_or_null(mysql, pool, changed),
                         quote_or_null(mysql, pool, shipment->address_json),
                         sk_mysql_quote(mysql, pool, shipment->tracking));
}

sk_outcome_t sk_shipments_count_addresses(sk_mysql_t *mysql, apr_pool_t *pool, const char *order_id,
                                          int64_t *count)
{
    return sk_mysql_select_integer(
        mysql, pool, count,
        "SELECT COUNT(*) FROM shipments WHERE claim_id = %s AND changed = 'address'",
        sk_mysql_quote(mysql, pool, order_id));
}
