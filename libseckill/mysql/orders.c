#include "mysql/orders.h"

#include "system/clock.h"

#include <apr_strings.h>
#include <inttypes.h>
#include <mysqld_error.h>
#include <string.h>

#define INSERT_ORDERS                                                                    \
    "INSERT INTO orders (claim_id, event_id, code, buyer, phone, owner, state, version," \
    " claimed_at_ms, held_code, live"

sk_outcome_t sk_orders_read_row(MYSQL_ROW row, sk_order_t *order)
{
    *order = (sk_order_t){ .event_id = sk_mysql_integer(row[1]),
                           .holds_unit = sk_mysql_integer(row[7]),
                           .version = sk_mysql_integer(row[8]),
                           .claimed_at_ms = sk_mysql_integer(row[9]),
                           .bill = { .price = sk_mysql_integer(row[10]),
                                     .pay_by_ms = sk_mysql_integer(row[12]) } };
    apr_cpystrn(order->bill.currency, row[11], sizeof order->bill.currency);
    apr_cpystrn(order->id, row[0], sizeof order->id);
    apr_cpystrn(order->code, row[2], sizeof order->code);
    apr_cpystrn(order->buyer.key, row[3], sizeof order->buyer.key);
    apr_cpystrn(order->buyer.phone, row[4], sizeof order->buyer.phone);
    apr_cpystrn(order->buyer.owner, row[5], sizeof order->buyer.owner);
    if (!sk_order_state_parse(row[6], &order->state))
        return sk_fail(SK_UNAVAILABLE, "Order %s has the unknown state %s.", order->id, row[6]);
    return SK_OK;
}

sk_statement_t sk_orders_select(sk_mysql_t *mysql, apr_pool_t *pool)
{
    return sk_statement_make(mysql, pool, "SELECT " SK_ORDER_COLUMNS " FROM orders o");
}

sk_outcome_t sk_orders_fetch(const sk_statement_t *select, apr_array_header_t **orders)
{
    MYSQL_RES *rows;
    SK_TRY(sk_statement_select(select, &rows));
    *orders = apr_array_make(select->pool, (int)mysql_num_rows(rows), sizeof(sk_order_t));
    for (MYSQL_ROW row; (row = mysql_fetch_row(rows));)
        SK_TRY(sk_orders_read_row(row, apr_array_push(*orders)));
    return SK_OK;
}

static void add_row(sk_statement_t *insert, const char *opening, const sk_order_t *order)
{
    sk_statement_add_text(insert, opening, order->id);
    sk_statement_add_integer(insert, ",", order->event_id);
    sk_statement_add_text(insert, ",", order->code);
    sk_statement_add_text(insert, ",", order->buyer.key);
    sk_statement_add_text(insert, ",", order->buyer.phone);
    sk_statement_add_text(insert, ",", order->buyer.owner);
    sk_statement_add_text(insert, ",", sk_order_state_name(order->state));
    sk_statement_add_integer(insert, ",", order->version);
    sk_statement_add_integer(insert, ",", order->claimed_at_ms);
    if (order->holds_unit)
        sk_statement_add_text(insert, ",", order->code);
    else
        sk_statement_add(insert, ",NULL");
    sk_statement_add(insert, sk_order_is_live(order) ? ",1" : ",NULL");
}

static void add_bill(sk_statement_t *insert, const sk_bill_t *bill)
{
    sk_statement_add_integer(insert, ",", bill->price);
    sk_statement_add_text(insert, ",", bill->currency);
    sk_statement_add_integer(insert, ",", bill->pay_by_ms);
}

/* MySQL's time grows with the values that it parses, so free coupons leave the bill's out. */
static sk_outcome_t insert_rows(sk_mysql_t *mysql, apr_pool_t *pool, const sk_order_t *orders,
                                int count)
{
    bool billed = false;
    for (int i = 0; i < count; i++)
        billed |= orders[i].bill.price != 0;
    sk_statement_t insert = sk_statement_make(mysql, pool, INSERT_ORDERS);
    sk_statement_add(&insert, billed ? ", price, currency, pay_by_ms) VALUES " : ") VALUES ");
    for (int i = 0; i < count; i++) {
        add_row(&insert, i ? ",(" : "(", &orders[i]);
        if (billed)
            add_bill(&insert, &orders[i].bill);
        sk_statement_add(&insert, ")");
    }
    return sk_statement_run(&insert);
}

static bool was_rejected(const sk_mysql_t *mysql, sk_outcome_t outcome)
{
    return outcome != SK_OK && mysql->row_rejected;
}

/* A rejected statement is undone by itself, and the transaction goes on. */
static sk_outcome_t store_one(sk_mysql_t *mysql, apr_pool_t *pool, const sk_order_t *accepted,
                              sk_order_t *order, bool *clashed)
{
    sk_outcome_t outcome = insert_rows(mysql, pool, accepted, 1);
    if (!was_rejected(mysql, outcome)) {
        *order = *accepted;
        return outcome;
    }
    bool by_key = mysql->error == ER_DUP_ENTRY || mysql->error == ER_NO_REFERENCED_ROW_2 ||
                  mysql->error == ER_NO_REFERENCED_ROW;
    outcome = sk_orders_load(mysql, pool, accepted->id, order);
    if (outcome == SK_OK && order->holds_unit && order->version < accepted->version) {
        *order = *accepted; /* MySQL has been restored from a backup */
        return sk_orders_update(mysql, pool, order);
    }
    if (outcome != SK_NO_ORDER)
        return outcome;
    *clashed |= by_key;
    while (order->state != SK_ORDER_REFUSED) {
        sk_order_reject(order);
        outcome = insert_rows(mysql, pool, order, 1);
        if (!was_rejected(mysql, outcome))
            return outcome;
    }
    outcome = sk_orders_load(mysql, pool, accepted->id, order);
    return outcome == SK_NO_ORDER ? SK_OK : outcome;
}

sk_outcome_t sk_orders_store(sk_mysql_t *mysql, apr_pool_t *pool, apr_array_header_t *orders,
                             bool *clashed)
{
    if (orders->nelts == 0)
        return SK_OK;
    sk_order_t *verdicts = (sk_order_t *)orders->elts;
    size_t size = (size_t)orders->nelts * sizeof *verdicts;
    sk_order_t *accepted = apr_pmemdup(pool, verdicts, size);
    for (int i = 0; i < orders->nelts; i++)
        if (accepted[i].state == SK_ORDER_QUEUED)
            sk_order_accept(&accepted[i], sk_clock_wall_ms());

    sk_outcome_t outcome = insert_rows(mysql, pool, accepted, orders->nelts);
    if (outcome == SK_OK)
        memcpy(verdicts, accepted, size);
    if (!was_rejected(mysql, outcome))
        return outcome;
    for (int i = 0; i < orders->nelts; i++)
        SK_TRY(store_one(mysql, pool, &accepted[i], &verdicts[i], clashed));
    return SK_OK;
}

static sk_outcome_t load_first(const sk_statement_t *select, sk_order_t *order)
{
    MYSQL_RES *rows;
    SK_TRY(sk_statement_select(select, &rows));
    MYSQL_ROW row = mysql_fetch_row(rows);
    return row ? sk_orders_read_row(row, order) : SK_NO_ORDER;
}

sk_outcome_t sk_orders_load(sk_mysql_t *mysql, apr_pool_t *pool, const char *id, sk_order_t *order)
{
    sk_statement_t select = sk_orders_select(mysql, pool);
    sk_statement_add_text(&select, " WHERE claim_id = ", id);
    return load_first(&select, order);
}

sk_outcome_t sk_orders_lock(sk_mysql_t *mysql, apr_pool_t *pool, const char *id, sk_order_t *order)
{
    sk_statement_t select = sk_orders_select(mysql, pool);
    sk_statement_add_text(&select, " WHERE claim_id = ", id);
    sk_statement_add(&select, " FOR UPDATE");
    return load_first(&select, order);
}

sk_outcome_t sk_orders_update(sk_mysql_t *mysql, apr_pool_t *pool, const sk_order_t *order)
{
    sk_statement_t update = sk_statement_make(mysql, pool, "UPDATE orders");
    sk_statement_add_text(&update, " SET state = ", sk_order_state_name(order->state));
    sk_statement_add_integer(&update, ", version = ", order->version);
    sk_statement_add(&update, order->holds_unit ? ", held_code = code" : ", held_code = NULL");
    sk_statement_add(&update, sk_order_is_live(order) ? ", live = TRUE" : ", live = NULL");
    sk_statement_add_integer(&update, ", price = ", order->bill.price);
    sk_statement_add_text(&update, ", currency = ", order->bill.currency);
    sk_statement_add_text(&update, " WHERE claim_id = ", order->id);
    sk_statement_add_integer(&update, " AND version < ", order->version);
    return sk_statement_run(&update);
}

sk_outcome_t sk_orders_anonymise(sk_mysql_t *mysql, apr_pool_t *pool, const char *id)
{
    const char *quoted_id = sk_mysql_quote(mysql, pool, id);
    SK_TRY(sk_mysql_runf(
        mysql, pool,
        "UPDATE orders SET buyer = claim_id, phone = '', owner = '' WHERE claim_id = %s",
        quoted_id));
    return sk_mysql_runf(mysql, pool, "UPDATE order_changes SET reason = '' WHERE claim_id = %s",
                         quoted_id);
}

sk_outcome_t sk_orders_load_live(sk_mysql_t *mysql, apr_pool_t *pool, const char *buyer_key,
                                 int64_t event_id, sk_order_t *order)
{
    sk_statement_t select = sk_orders_select(mysql, pool);
    sk_statement_add_text(&select, " WHERE live = TRUE AND buyer = ", buyer_key);
    sk_statement_add_integer(&select, " AND event_id = ", event_id);
    return load_first(&select, order);
}

sk_outcome_t sk_orders_count_held(sk_mysql_t *mysql, apr_pool_t *pool, int64_t event_id,
                                  int64_t *count)
{
    return sk_mysql_select_integer(mysql, pool, count,
                                   "SELECT COUNT(held_code) FROM orders WHERE event_id = %" PRId64,
                                   event_id);
}

sk_outcome_t sk_orders_count_unpaid(sk_mysql_t *mysql, apr_pool_t *pool, int64_t event_id,
                                    int64_t now_ms, sk_unpaid_t *unpaid)
{
    MYSQL_RES *rows;
    SK_TRY(sk_mysql_select(mysql, pool, &rows,
                           "SELECT COUNT(*), SUM(pay_by_ms <= %" PRId64 ") FROM orders"
                           " WHERE state = 'unpaid' AND event_id = %" PRId64,
                           now_ms, event_id));
    MYSQL_ROW row = mysql_fetch_row(rows);
    *unpaid = (sk_unpaid_t){ sk_mysql_integer(row[0]), sk_mysql_integer(row[1]) };
    return SK_OK;
}

sk_outcome_t sk_orders_total(sk_mysql_t *mysql, apr_pool_t *pool, const sk_terms_t *terms,
                             sk_totals_t *totals)
{
    int64_t held, voided;
    SK_TRY(sk_orders_count_held(mysql, pool, terms->id, &held));
    SK_TRY(sk_mysql_select_integer(mysql, pool, &voided,
                                   "SELECT COUNT(held_code) FROM orders"
                                   " WHERE state = 'cancelled' AND event_id = %" PRId64,
                                   terms->id));
    *totals = (sk_totals_t){
        .stock = terms->stock, .free = terms->stock - held, .sold = held - voided, .voided = voided
    };
    return SK_OK;
}
