/* Reads a small document over HTTP. Any thread, and it blocks that thread. */
#pragma once

#include "base/outcome.h"

#include <apr_pools.h>
#include <stdint.h>

/* SK_UNAVAILABLE unless the status is 200 and the whole body is within both limits. */
sk_outcome_t sk_fetch(apr_pool_t *pool, const char *url, int64_t timeout_ms, size_t size_max,
                      const char **text);
