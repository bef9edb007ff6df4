/* Orders on their way to and from the scripts.
 *
 * A script knows few of an order's fields by name. A call first names the fields that will travel,
 * and then has each order's values in that order; parts/order.lua is the other end. */
#pragma once

#include "model/unit.h"
#include "redis/connection.h"

typedef enum {
    SK_PART_WHOLE,    /* all that a tr: hash has */
    SK_PART_CLAIM,    /* what differs between the new claims of one call */
    SK_PART_CHANGING, /* what a later version may change */
} sk_order_part_t;

void sk_redis_add_order_names(sk_command_t *command, sk_order_part_t part);

/* order must last until the command has been sent. */
void sk_redis_add_order(sk_command_t *command, sk_order_part_t part, const sk_order_t *order);

/* Reads the values of SK_PART_WHOLE, each as far as it fits. The nginx service writes tr: hashes
 * too, with a phone and little else, and such an order counts as won. So does one of ours with a
 * value that cannot be read: that returns false, and is fit only for a repair to judge. */
bool sk_redis_read_order(sk_cursor_t *values, int64_t event_id, const char *code,
                         sk_order_t *order);

/* A bill is stored as "price currency within by", or as "" for a free order. */
void sk_redis_read_bill(const char *text, sk_bill_t *bill);

void sk_redis_add_fingerprint(sk_command_t *command, const sk_buyer_t *buyer, int64_t event_id);

/* Fills in what Redis has for each sk_unit_t, all at one instant. */
sk_outcome_t sk_redis_read_units(sk_redis_t *redis, apr_pool_t *pool, int64_t event_id,
                                 apr_array_header_t *units);
