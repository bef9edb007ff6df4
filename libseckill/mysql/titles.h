/* What an order bought: the title and the picture that its event had at the claim.
 *
 * A change notes the old ones with its time, and a reader picks by the time of the claim. Orders
 * that are still queued at the change are thus right too. */
#pragma once

#include "base/json.h"
#include "model/order.h"
#include "mysql/connection.h"

#include <apr_tables.h>

/* Call these in the transaction that changes the event or the item, before it is saved. */
sk_outcome_t sk_titles_keep_of_event(sk_mysql_t *mysql, apr_pool_t *pool, int64_t event_id);
sk_outcome_t sk_titles_keep_of_item(sk_mysql_t *mysql, apr_pool_t *pool, int64_t item_id);

/* All titles that the events of count orders have had, for sk_titles_describe. */
sk_outcome_t sk_titles_load(sk_mysql_t *mysql, apr_pool_t *pool, const sk_order_t *orders,
                            int count, apr_array_header_t **titles);

/* Sets the order's title and image in object, unless they are empty. */
void sk_titles_describe(const apr_array_header_t *titles, const sk_order_t *order,
                        json_object *object);
