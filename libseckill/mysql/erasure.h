/* Finding all of a person's orders, and taking the person out of them. */
#pragma once

#include "model/order.h"
#include "mysql/connection.h"

#include <apr_tables.h>

/* The phone that an account has, or that its orders have if the account is lost. "" if none. */
sk_outcome_t sk_erasure_find_phone(sk_mysql_t *mysql, apr_pool_t *pool, int64_t account_id,
                                   char phone[SK_PHONE_SIZE]);

/* The key of every account that has ordered with this phone, as an array of const char *. It has
 * those that a restored backup has lost, and reads the whole table to find them. */
sk_outcome_t sk_erasure_find_account_keys(sk_mysql_t *mysql, apr_pool_t *pool, const char *phone,
                                          apr_array_header_t **keys);

/* The rows, refusals too, with the key or the owner of any of an array of sk_buyer_t. */
sk_outcome_t sk_erasure_find_orders(sk_mysql_t *mysql, apr_pool_t *pool,
                                    const apr_array_header_t *identities,
                                    apr_array_header_t **orders);

/* Blanks the buyer, and all that operators have typed about the order. */
sk_outcome_t sk_erasure_blank_order(sk_mysql_t *mysql, apr_pool_t *pool, const char *order_id);
