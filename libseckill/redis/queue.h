/* The order queue: a stream of claims that wait for MySQL. An entry stays until it is settled. */
#pragma once

#include "redis/claims.h"

/* Claims of one generation of one event: what one transaction records. */
typedef struct {
    int64_t event_id;
    int64_t generation;
    apr_array_header_t *entry_ids; /* of const char * */
    apr_array_header_t *orders;    /* of sk_order_t */
    int64_t longest_queue_ms;      /* the queue's age when they joined it, at its worst */
} sk_parcel_t;

sk_parcel_t sk_parcel_make(apr_pool_t *pool, int64_t event_id, int64_t generation);

/* Each yields an array of sk_parcel_t in pool, which may be empty. */

/* Entries that no recorder has taken, waiting up to wait_ms for the first. */
sk_outcome_t sk_queue_take_new(sk_redis_t *redis, apr_pool_t *pool, int64_t wait_ms,
                               apr_array_header_t **parcels);

/* Entries that a recorder took at least idle_ms ago and has not settled. */
sk_outcome_t sk_queue_take_over(sk_redis_t *redis, apr_pool_t *pool, int64_t idle_ms,
                                apr_array_header_t **parcels);

/* The oldest entries, whoever has taken them, up to Redis's time until_ms. from starts as "-", and
 * is moved past them. */
sk_outcome_t sk_queue_peek(sk_redis_t *redis, apr_pool_t *pool, char from[SK_STREAM_ID_SIZE],
                           int64_t until_ms, apr_array_header_t **parcels);
