/* The two queues: streams of claims and of entries that wait for MySQL. An item has the lines of
 * one script call, and stays until it is settled. */
#pragma once

#include "redis/claims.h"

typedef enum {
    SK_QUEUE_CLAIMS,
    SK_QUEUE_ENTRIES,
    SK_QUEUE_COUNT
} sk_queue_t;

/* Claims or entries of one generation of one event: what one transaction records. */
typedef struct {
    int64_t event_id;
    int64_t generation;
    apr_array_header_t *item_ids; /* of const char * */
    apr_array_header_t *orders;   /* of sk_order_t */
    apr_array_header_t *entries;  /* of sk_entry_t */
    int64_t longest_queue_ms;     /* the queue's age when they joined it, at its worst */
} sk_parcel_t;

sk_parcel_t sk_parcel_make(apr_pool_t *pool, int64_t event_id, int64_t generation);

/* Each yields an array of sk_parcel_t in pool, which may be empty. */

/* Items that no recorder has taken, waiting up to wait_ms for the first. */
sk_outcome_t sk_queue_take_new(sk_redis_t *redis, apr_pool_t *pool, sk_queue_t queue,
                               int64_t wait_ms, apr_array_header_t **parcels);

/* Items that a recorder took at least idle_ms ago and has not settled. */
sk_outcome_t sk_queue_take_over(sk_redis_t *redis, apr_pool_t *pool, sk_queue_t queue,
                                int64_t idle_ms, apr_array_header_t **parcels);

/* The oldest items, whoever has taken them, up to Redis's time until_ms. from starts as "-", and is
 * moved past them. */
sk_outcome_t sk_queue_peek(sk_redis_t *redis, apr_pool_t *pool, sk_queue_t queue,
                           char from[SK_STREAM_ID_SIZE], int64_t until_ms,
                           apr_array_header_t **parcels);

/* The time in the newest item's id, or 0. After Redis's clock has stepped back, that is later than
 * the present. */
sk_outcome_t sk_queue_newest_ms(sk_redis_t *redis, apr_pool_t *pool, sk_queue_t queue,
                                int64_t *at_ms);
