/* Redis connections for requests, which a child keeps open between them. Any request thread. */
#pragma once

#include "redis/connection.h"

/* The connection is the caller's until pool is cleared. */
sk_redis_t *sk_redis_pool_borrow(apr_pool_t *pool);
