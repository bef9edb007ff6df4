/* The table orders. */
#pragma once

#include "model/event.h"
#include "model/order_fields.h"
#include "mysql/statement.h"

#include <apr_tables.h>

/* For a statement that calls the table o. Where an outer join finds no order, the first is NULL. */
#define SK_ORDER_COLUMN(column, ...) "o." column ", "
#define SK_ORDER_COLUMNS SK_ORDER_FIELDS(SK_ORDER_COLUMN) "o.held_code IS NOT NULL"

sk_outcome_t sk_orders_read_row(MYSQL_ROW row, sk_order_t *order);

/* A statement that selects them from orders o, and its result as an array of sk_order_t. */
sk_statement_t sk_orders_select(sk_mysql_t *mysql, apr_pool_t *pool);
sk_outcome_t sk_orders_fetch(const sk_statement_t *select, apr_array_header_t **orders);

/* Within a transaction, stores one event's sk_order_t and replaces each with its verdict: the row
 * that has its id, now or from before. Queued claims are accepted. What MySQL rejects is stored as
 * sk_order_reject says, and holds up no other; *clashed is set if a key other than the group's
 * rejected it. Where even that cannot be stored, the verdict is a refusal. Safe to repeat. */
sk_outcome_t sk_orders_store(sk_mysql_t *mysql, apr_pool_t *pool, apr_array_header_t *orders,
                             bool *clashed);

/* Both are SK_NO_ORDER if there is none. */
sk_outcome_t sk_orders_load(sk_mysql_t *mysql, apr_pool_t *pool, const char *id, sk_order_t *order);
sk_outcome_t sk_orders_load_live(sk_mysql_t *mysql, apr_pool_t *pool, const char *buyer_key,
                                 int64_t event_id, sk_order_t *order);

/* As sk_orders_load, and locks the row until the transaction ends. */
sk_outcome_t sk_orders_lock(sk_mysql_t *mysql, apr_pool_t *pool, const char *id, sk_order_t *order);

/* Stores an order's new state, unless the row has that version or a later one. */
sk_outcome_t sk_orders_update(sk_mysql_t *mysql, apr_pool_t *pool, const sk_order_t *order);

/* Whether the event has ever had an order. A refused claim is none. */
sk_outcome_t sk_orders_exist(sk_mysql_t *mysql, apr_pool_t *pool, int64_t event_id, bool *exist);

/* The orders that hold a unit, counted in an index without reading a row. */
sk_outcome_t sk_orders_count_held(sk_mysql_t *mysql, apr_pool_t *pool, int64_t event_id,
                                  int64_t *count);

typedef struct {
    int64_t count;
    int64_t overdue;
} sk_unpaid_t;

sk_outcome_t sk_orders_count_unpaid(sk_mysql_t *mysql, apr_pool_t *pool, int64_t event_id,
                                    int64_t now_ms, sk_unpaid_t *unpaid);

/* The totals as MySQL alone knows them: a queued claim's unit counts as free. */
sk_outcome_t sk_orders_total(sk_mysql_t *mysql, apr_pool_t *pool, const sk_terms_t *terms,
                             sk_totals_t *totals);
