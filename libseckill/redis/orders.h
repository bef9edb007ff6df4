/* Orders as the scripts pass them; see parts/order.lua. */
#pragma once

#include "model/unit.h"
#include "redis/connection.h"

/* Reads a tr: hash's fields. A state that is not ours counts as won, as for the nginx service. */
void sk_redis_read_order(sk_cursor_t *fields, int64_t event_id, const char *code,
                         sk_order_t *order);

/* A bill travels as "price currency within by", or as "" for a free order. */
void sk_redis_read_bill(const char *text, sk_bill_t *bill);
void sk_redis_add_bill(sk_command_t *command, const sk_bill_t *bill);

void sk_redis_add_fingerprint(sk_command_t *command, const sk_buyer_t *buyer, int64_t event_id);

/* Fills in the trace of each sk_unit_t, all at one instant. */
sk_outcome_t sk_redis_read_units(sk_redis_t *redis, apr_pool_t *pool, int64_t event_id,
                                 apr_array_header_t *units);
