/* Where Redis is and how to log in to it. */
#pragma once

#include "model/outcome.h"

#include <apr_pools.h>
#include <stdint.h>

typedef struct {
    const char *host; /* or the path of a Unix socket */
    int port;         /* 0 for a Unix socket */
} sk_endpoint_t;

typedef struct {
    sk_endpoint_t server;
    const char *user;     /* may be NULL */
    const char *password; /* may be NULL */
    int database;
    int64_t timeout_ms;
} sk_redis_address_t;

#define SK_REDIS_ADDRESS_DEFAULT                            \
    {                                                       \
        .server = { "127.0.0.1", 6379 }, .timeout_ms = 2000 \
    }

/* "host", "host:port", "[::1]:port" or "/path/of/socket". */
sk_outcome_t sk_endpoint_parse(apr_pool_t *pool, const char *text, int default_port,
                               sk_endpoint_t *endpoint);
