/* The changes of orders, and which of them Redis has yet to hear of. */
#pragma once

#include "base/json.h"
#include "model/order.h"
#include "mysql/connection.h"

#include <apr_tables.h>

/* Notes that the order has reached its present version. Call it in that change's transaction. */
sk_outcome_t sk_history_note(sk_mysql_t *mysql, apr_pool_t *pool, const sk_order_t *order,
                             const char *actor, const char *reason);

/* Appends the changes after the first version, oldest first. */
sk_outcome_t sk_history_list(sk_mysql_t *mysql, apr_pool_t *pool, const char *order_id,
                             json_object *array);

#define SK_UNCOPIED_PAGE 500

/* A page of the orders that have an uncopied change, as an array of sk_order_t by event.
 * skipped_event_ids is an array of int64_t. */
sk_outcome_t sk_history_uncopied(sk_mysql_t *mysql, apr_pool_t *pool,
                                 const apr_array_header_t *skipped_event_ids,
                                 apr_array_header_t **orders);

/* Redis has these orders' versions, or needs none of them. */
sk_outcome_t sk_history_mark_copied(sk_mysql_t *mysql, apr_pool_t *pool,
                                    const apr_array_header_t *orders);
