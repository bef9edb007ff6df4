/* Finding all of a person's orders and entries, and taking the person out of them. */
#pragma once

#include "model/entry.h"
#include "model/order.h"
#include "mysql/connection.h"

#include <apr_tables.h>

/* The phone that an account has, or its orders or entries if it is lost. "" if none. */
sk_outcome_t sk_erasure_find_phone(sk_mysql_t *mysql, apr_pool_t *pool, int64_t account_id,
                                   char phone[SK_PHONE_SIZE]);

/* The key of every account that has ordered or entered with this phone, as an array of const
 * char *. It has those that a restored backup has lost, and reads both tables whole to find them.
 */
sk_outcome_t sk_erasure_find_account_keys(sk_mysql_t *mysql, apr_pool_t *pool, const char *phone,
                                          apr_array_header_t **keys);

/* The rows, refusals too, with the key or the owner of any of an array of sk_buyer_t. */
sk_outcome_t sk_erasure_find_orders(sk_mysql_t *mysql, apr_pool_t *pool,
                                    const apr_array_header_t *identities,
                                    apr_array_header_t **orders);

/* Blanks the buyer, and all that operators have typed about the order. */
sk_outcome_t sk_erasure_blank_order(sk_mysql_t *mysql, apr_pool_t *pool, const char *order_id);

/* As sk_erasure_find_orders, for an array of sk_entry_t. It reads the whole table. */
sk_outcome_t sk_erasure_find_entries(sk_mysql_t *mysql, apr_pool_t *pool,
                                     const apr_array_header_t *identities,
                                     apr_array_header_t **entries);

/* Its id and state stay, so a draw can still be checked. */
sk_outcome_t sk_erasure_blank_entry(sk_mysql_t *mysql, apr_pool_t *pool, const sk_entry_t *entry);
