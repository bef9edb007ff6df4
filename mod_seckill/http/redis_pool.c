#include "http/redis_pool.h"

#include "config.h"
#include "system/pool.h"

#include <stdatomic.h>

#define IDLE_MAX 64

typedef struct {
    apr_pool_t *pool;
    sk_redis_t *redis;
} kept_t;

/* No lock, as prefork may end the child from a signal handler. */
static _Atomic(kept_t *) idle[IDLE_MAX];

static apr_status_t give_back(void *baton)
{
    kept_t *kept = baton;
    for (int i = 0; i < IDLE_MAX; i++) {
        kept_t *vacant = NULL;
        if (!idle[i] && atomic_compare_exchange_strong(&idle[i], &vacant, kept))
            return APR_SUCCESS;
    }
    apr_pool_destroy(kept->pool);
    return APR_SUCCESS;
}

static kept_t *take(void)
{
    for (int i = 0; i < IDLE_MAX; i++) {
        kept_t *kept = idle[i] ? atomic_exchange(&idle[i], NULL) : NULL;
        if (kept)
            return kept;
    }
    apr_pool_t *pool = sk_pool_make_private();
    kept_t *kept = apr_palloc(pool, sizeof *kept);
    *kept = (kept_t){ pool, sk_redis_make(pool, &sk_config.redis) };
    return kept;
}

sk_redis_t *sk_redis_pool_borrow(apr_pool_t *pool)
{
    kept_t *kept = take();
    sk_redis_forget_failure(kept->redis);
    apr_pool_cleanup_register(pool, kept, give_back, apr_pool_cleanup_null);
    return kept->redis;
}
