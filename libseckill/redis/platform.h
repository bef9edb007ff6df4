/* What a management platform may have written into the public keys. Nothing there is trusted. */
#pragma once

#include "model/event.h"
#include "model/unit.h"
#include "redis/connection.h"

/* The well-formed ids in the list "events", as an array of int64_t. */
sk_outcome_t sk_platform_event_ids(sk_redis_t *redis, apr_pool_t *pool, apr_array_header_t **ids);

/* The event as a new one, without units. SK_NO_EVENT if Redis has none with a valid time. */
sk_outcome_t sk_platform_event(sk_redis_t *redis, apr_pool_t *pool, int64_t id, sk_event_t *event);

typedef struct {
    apr_array_header_t *units; /* of sk_unit_t, with code and score */
    int invalid;               /* members that cannot be codes */
} sk_platform_codes_t;

/* Up to count members of sn:<eid>, from the rank first on. */
sk_outcome_t sk_platform_codes(sk_redis_t *redis, apr_pool_t *pool, int64_t event_id, int64_t first,
                               int count, sk_platform_codes_t *codes);
