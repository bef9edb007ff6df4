/* Brings into MySQL the orders of which only Redis knows. */
#pragma once

#include "stores/stores.h"
#include "model/unit.h"

/* Whether a tr: hash was written by this module, and not by the nginx service. */
bool sk_merge_is_ours(const sk_order_t *order);

/* Whether Redis has a later version of the unit's order, as after MySQL is restored from a backup.
 */
bool sk_merge_is_newer(const sk_unit_t *unit);

/* Whether the unit's tr: hash has an order that MySQL may lack. */
bool sk_merge_is_needed(const sk_unit_t *unit);

/* The orders to store for an array of sk_unit_t, as read from both stores. One that the nginx
 * service wrote gets an id and no owner. */
apr_array_header_t *sk_merge_collect(const sk_stores_t *stores, apr_pool_t *pool,
                                     const apr_array_header_t *units);
