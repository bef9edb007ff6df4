/* Rate limits for a buyer, shared by all nodes. Each key expires with its window, or gives way
 * earlier to a flood of new buyers (lua/parts/capped.lua). */
#pragma once

#include "redis/connection.h"

typedef enum {
    SK_LIMIT_SMS,
    SK_LIMIT_LOGIN,
    SK_LIMIT_REGISTER,
    SK_LIMIT_CAPTCHA,
    SK_LIMIT_PATH,
    SK_LIMIT_ADDRESS, /* set like the others, but each node counts it in its own memory */
    SK_LIMIT_VERIFY,  /* one count for all buyers */
    SK_LIMIT_COUNT
} sk_limit_kind_t;

typedef struct {
    int64_t count; /* 0 for no limit */
    int64_t window_ms;
} sk_rate_t;

extern const char *const sk_limit_names[SK_LIMIT_COUNT];

/* Counts one use, unless the window that ends now is full: then it is SK_RATE_LIMITED, and
 * *retry_in_ms says when there is room. */
sk_outcome_t sk_limits_spend(sk_redis_t *redis, apr_pool_t *pool, sk_limit_kind_t kind,
                             const char *buyer_key, sk_rate_t rate, int64_t *retry_in_ms);

/* Takes the last use off the count. */
sk_outcome_t sk_limits_give_back(sk_redis_t *redis, apr_pool_t *pool, sk_limit_kind_t kind,
                                 const char *buyer_key);

sk_outcome_t sk_limits_forget(sk_redis_t *redis, apr_pool_t *pool, const char *buyer_key);
