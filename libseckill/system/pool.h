/* Memory pools that never return NULL: running out of memory ends the process. */
#pragma once

#include <apr_pools.h>

/* A pool within parent, for the memory of one round of a loop. */
apr_pool_t *sk_pool_make(apr_pool_t *parent);

/* A pool with an allocator of its own, for one thread to use and destroy. */
apr_pool_t *sk_pool_make_private(void);
