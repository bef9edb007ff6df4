/* The table shipments: each order's address and tracking number, by version of the order. */
#pragma once

#include "model/order.h"
#include "model/shipment.h"
#include "mysql/connection.h"

#include <apr_hash.h>

/* Whether the event's orders need an address. */
sk_outcome_t sk_shipments_are_due(sk_mysql_t *mysql, apr_pool_t *pool, int64_t event_id,
                                  bool *are_due);

/* As of each order's version, even if it has changed since it was read: an operator must never
 * see one version with the address of another. Look an order up with sk_shipments_of. */
sk_outcome_t sk_shipments_load(sk_mysql_t *mysql, apr_pool_t *pool, const sk_order_t *orders,
                               int count, apr_hash_t **shipments);

/* An order that has none gets one with no address and "" for tracking. */
const sk_shipment_t *sk_shipments_of(apr_hash_t *shipments, const sk_order_t *order);

/* Both steps, for one order. */
sk_outcome_t sk_shipments_load_one(sk_mysql_t *mysql, apr_pool_t *pool, const sk_order_t *order,
                                   sk_shipment_t *shipment);

/* In the transaction that has made this version of the order. changed is "address" or "tracking",
 * or NULL if the version has a new state. */
sk_outcome_t sk_shipments_add(sk_mysql_t *mysql, apr_pool_t *pool, const sk_order_t *order,
                              const sk_shipment_t *shipment, const char *changed);

sk_outcome_t sk_shipments_count_addresses(sk_mysql_t *mysql, apr_pool_t *pool, const char *order_id,
                                          int64_t *count);
