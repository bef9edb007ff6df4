#include "mysql/orders.h"

#include "mysql/events.h"
#include "mysql/groups.h"
#include "system/clock.h"

#include <apr_strings.h>
#include <inttypes.h>
#include <mysqld_error.h>
#include <string.h>

sk_outcome_t sk_orders_read_row(MYSQL_ROW row, sk_order_t *order)
{
    *order = (sk_order_t){ 0 };
    SK_FOR_EACH_ORDER_FIELD (field) {
        const char *value = *row++;
        if (!value || !sk_order_field_set(order, field, value))
            return sk_fail(SK_UNAVAILABLE, "Order %s has a %s that this release cannot read.",
                           order->id, field->column);
    }
    order->holds_unit = sk_mysql_integer(*row);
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

static void add_value(sk_statement_t *statement, const char *sql, const sk_order_t *order,
                      const sk_order_field_t *field)
{
    if (field->kind == SK_ORDER_FIELD_INTEGER)
        sk_statement_add_integer(statement, sql, sk_order_field_integer(order, field));
    else
        sk_statement_add_text(statement, sql, sk_order_field_text(order, field));
}

/* MySQL's time grows with the values that it parses, so a column that no row needs is left out. */
static bool is_needed(const sk_order_field_t *field, const sk_order_t *orders, int count)
{
    for (int i = 0; (field->flags & SK_FIELD_OPTIONAL) && i < count; i++)
        if (!sk_order_field_is_blank(&orders[i], field))
            return true;
    return !(field->flags & SK_FIELD_OPTIONAL);
}

/* held_code and live are NULL where the order is to stay out of the unique keys that have them. */
static void add_row(sk_statement_t *insert, const apr_array_header_t *fields,
                    const sk_order_t *order, const char *group)
{
    sk_statement_add(insert, sk_order_is_live(order) ? "(1," : "(NULL,");
    if (order->holds_unit)
        sk_statement_add_text(insert, "", order->code);
    else
        sk_statement_add(insert, "NULL");
    for (int i = 0; i < fields->nelts; i++)
        add_value(insert, ",", order, APR_ARRAY_IDX(fields, i, const sk_order_field_t *));
    if (*group)
        sk_statement_add_text(insert, ",", sk_groups_key(insert->pool, group, order->buyer.key));
    sk_statement_add(insert, ")");
}

static sk_outcome_t insert_rows(sk_mysql_t *mysql, apr_pool_t *pool, const sk_order_t *orders,
                                int count, const char *group)
{
    sk_statement_t insert = sk_statement_make(mysql, pool, "INSERT INTO orders (live, held_code");
    apr_array_header_t *fields = apr_array_make(pool, 16, sizeof(void *));
    SK_FOR_EACH_ORDER_FIELD (field) {
        if (!is_needed(field, orders, count))
            continue;
        APR_ARRAY_PUSH(fields, const sk_order_field_t *) = field;
        sk_statement_add(&insert, ", ");
        sk_statement_add(&insert, field->column);
    }
    sk_statement_add(&insert, *group ? ", group_buyer" : "");
    for (int i = 0; i < count; i++) {
        sk_statement_add(&insert, i ? "," : ") VALUES ");
        add_row(&insert, fields, &orders[i], group);
    }
    return sk_statement_run(&insert);
}

static bool was_rejected(const sk_mysql_t *mysql, sk_outcome_t outcome)
{
    return outcome != SK_OK && mysql->row_rejected;
}

/* A rejected statement is undone by itself, and the transaction goes on. */
static sk_outcome_t store_one(sk_mysql_t *mysql, apr_pool_t *pool, const sk_order_t *accepted,
                              const char *group, sk_order_t *order, bool *clashed)
{
    sk_outcome_t outcome = insert_rows(mysql, pool, accepted, 1, group);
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
    *clashed = by_key;
    while (order->state != SK_ORDER_REFUSED) {
        sk_order_reject(order);
        outcome = insert_rows(mysql, pool, order, 1, group);
        if (!was_rejected(mysql, outcome))
            return outcome;
    }
    outcome = sk_orders_load(mysql, pool, accepted->id, order);
    return outcome == SK_NO_ORDER ? SK_OK : outcome;
}

/* The rival is looked for after any refusal, so a parcel that is recorded twice gets the same
 * verdicts. Its key stays locked from the rejected insert on, so it cannot vanish in between. */
static sk_outcome_t store_each(sk_mysql_t *mysql, apr_pool_t *pool, const sk_order_t *accepted,
                               const char *group, apr_array_header_t *verdicts, bool *clashed)
{
    for (int i = 0; i < verdicts->nelts; i++) {
        sk_order_t *verdict = &APR_ARRAY_IDX(verdicts, i, sk_order_t);
        bool by_key = false;
        SK_TRY(store_one(mysql, pool, &accepted[i], group, verdict, &by_key));
        if (by_key || verdict->state == SK_ORDER_REFUSED)
            SK_TRY(sk_groups_has_rival(mysql, pool, group, verdict, &verdict->is_taken_in_group));
        *clashed |= by_key && !verdict->is_taken_in_group;
    }
    return SK_OK;
}

/* An event may be made a draw while it is open. Redis goes on selling until it hears of that. */
static void decide(sk_order_t *claim, const sk_order_rules_t *rules)
{
    if (rules->awaits_lot && !claim->is_offer)
        sk_order_reject(claim);
    else
        sk_order_accept(claim, sk_clock_wall_ms());
}

sk_outcome_t sk_orders_store(sk_mysql_t *mysql, apr_pool_t *pool, apr_array_header_t *orders,
                             bool *clashed)
{
    if (orders->nelts == 0)
        return SK_OK;
    sk_order_t *verdicts = (sk_order_t *)orders->elts;
    sk_order_rules_t rules;
    SK_TRY(sk_events_load_rules(mysql, pool, verdicts->event_id, &rules));
    size_t size = (size_t)orders->nelts * sizeof *verdicts;
    sk_order_t *accepted = apr_pmemdup(pool, verdicts, size);
    for (int i = 0; i < orders->nelts; i++)
        if (accepted[i].state == SK_ORDER_QUEUED)
            decide(&accepted[i], &rules);

    sk_outcome_t outcome = insert_rows(mysql, pool, accepted, orders->nelts, rules.group);
    if (outcome == SK_OK)
        memcpy(verdicts, accepted, size);
    if (!was_rejected(mysql, outcome))
        return outcome;
    return store_each(mysql, pool, accepted, rules.group, orders, clashed);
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
    sk_statement_t update = sk_statement_make(mysql, pool, "UPDATE orders SET");
    sk_statement_add(&update, order->holds_unit ? " held_code = code" : " held_code = NULL");
    sk_statement_add(&update, sk_order_is_live(order) ? ", live = TRUE" : ", live = NULL");
    SK_FOR_EACH_ORDER_FIELD (field)
        if (field->flags & SK_FIELD_CHANGES)
            add_value(&update, apr_pstrcat(pool, ", ", field->column, " = ", NULL), order, field);
    sk_statement_add_text(&update, " WHERE claim_id = ", order->id);
    sk_statement_add_integer(&update, " AND version < ", order->version);
    return sk_statement_run(&update);
}

sk_outcome_t sk_orders_load_live(sk_mysql_t *mysql, apr_pool_t *pool, const char *buyer_key,
                                 int64_t event_id, sk_order_t *order)
{
    sk_statement_t select = sk_orders_select(mysql, pool);
    sk_statement_add_phone(&select, " WHERE live = TRUE AND buyer IN (", buyer_key);
    sk_statement_add_integer(&select, ") AND event_id = ", event_id);
    sk_statement_add_text(&select, " ORDER BY buyer <> ", buyer_key);
    return load_first(&select, order);
}

sk_outcome_t sk_orders_exist(sk_mysql_t *mysql, apr_pool_t *pool, int64_t event_id, bool *exist)
{
    int64_t found;
    SK_TRY(sk_mysql_select_integer(
        mysql, pool, &found,
        "SELECT 1 FROM orders FORCE INDEX (one_order_per_unit) WHERE event_id = %" PRId64
        " AND state <> 'refused' LIMIT 1",
        event_id));
    *exist = found;
    return SK_OK;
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
