/* The table payments. */
#pragma once

#include "base/json.h"
#include "model/payment.h"
#include "mysql/connection.h"

#include <apr_tables.h>

/* Fills in the stored payment with payment->id, and locks it. SK_NOT_FOUND if there is none. */
sk_outcome_t sk_payments_lock(sk_mysql_t *mysql, apr_pool_t *pool, sk_payment_t *payment);

/* SK_CONFLICT if its id is taken. */
sk_outcome_t sk_payments_add(sk_mysql_t *mysql, apr_pool_t *pool, const sk_payment_t *payment);

/* Stores the new state of a locked one. */
sk_outcome_t sk_payments_update(sk_mysql_t *mysql, apr_pool_t *pool, const sk_payment_t *payment);

/* An array of sk_payment_t: some that have been late since before until_ms. */
sk_outcome_t sk_payments_stranded(sk_mysql_t *mysql, apr_pool_t *pool, int64_t until_ms,
                                  apr_array_header_t **payments);

/* The order that a late payment for this one has paid instead; "" if there is none. */
sk_outcome_t sk_payments_successor(sk_mysql_t *mysql, apr_pool_t *pool, const char *order_id,
                                   const char **successor_id);

/* Appends the payments that named the order. */
sk_outcome_t sk_payments_list(sk_mysql_t *mysql, apr_pool_t *pool, const char *order_id,
                              json_object *array);
