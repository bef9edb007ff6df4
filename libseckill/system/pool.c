#include "system/pool.h"

#include <stdlib.h>

#define IDLE_BYTES_MAX ((apr_size_t)4 << 20)

/* As in httpd, running out of memory ends the process; every caller is safe against a crash. */
static int give_up(int status)
{
    (void)status;
    abort();
}

apr_pool_t *sk_pool_make(apr_pool_t *parent)
{
    apr_pool_t *pool;
    apr_pool_create_ex(&pool, parent, give_up, NULL);
    return pool;
}

apr_pool_t *sk_pool_make_private(void)
{
    apr_pool_t *pool;
    apr_pool_create_unmanaged_ex(&pool, give_up, NULL);
    apr_allocator_max_free_set(apr_pool_allocator_get(pool), IDLE_BYTES_MAX);
    return pool;
}
