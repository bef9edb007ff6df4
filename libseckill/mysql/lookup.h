/* Finding orders for buyers, expiry and exports. Each yields an array of sk_order_t, and leaves out
 * refusals. */
#pragma once

#include "model/order.h"
#include "mysql/connection.h"

#include <apr_tables.h>

#define SK_LOOKUP_LIMIT 200

/* The newest SK_LOOKUP_LIMIT. A phone's orders include those of its account. */
sk_outcome_t sk_lookup_by_phone(sk_mysql_t *mysql, apr_pool_t *pool, const char *phone,
                                apr_array_header_t **orders);

/* Also the orders that were claimed under phone, unless that is "". */
sk_outcome_t sk_lookup_by_owners(sk_mysql_t *mysql, apr_pool_t *pool, const sk_buyer_t *owners,
                                 int count, const char *phone, apr_array_header_t **orders);

/* Up to SK_LOOKUP_LIMIT unpaid orders whose deadline has passed. */
sk_outcome_t sk_lookup_overdue(sk_mysql_t *mysql, apr_pool_t *pool, int64_t event_id,
                               int64_t now_ms, apr_array_header_t **orders);

/* The event's orders have row ids in (*after, *until]. */
sk_outcome_t sk_lookup_span(sk_mysql_t *mysql, apr_pool_t *pool, int64_t event_id, int64_t *after,
                            int64_t *until);
sk_outcome_t sk_lookup_range(sk_mysql_t *mysql, apr_pool_t *pool, int64_t event_id, int64_t after,
                             int64_t until, apr_array_header_t **orders);
