/* How Redis keeps its data. It all comes from INFO, because hosted servers forbid CONFIG. */
#pragma once

#include "redis/connection.h"

typedef struct {
    bool appends;       /* appendonly */
    bool fails_to_save; /* its last write to disk */
    const char *eviction_policy;
    int64_t used_bytes;
    int64_t max_bytes; /* 0 for no limit */
} sk_redis_vitals_t;

sk_outcome_t sk_redis_read_vitals(sk_redis_t *redis, apr_pool_t *pool, sk_redis_vitals_t *vitals);
