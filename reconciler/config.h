/* The reconciler's settings. */
#pragma once

#include "database.h"
#include "redis/address.h"

typedef struct {
    sk_redis_address_t redis;
    sk_mysql_address_t mysql;
    int phone_country;
} sk_config_t;

/* The strings live in pool. A relative path in the file starts at the file's own folder. A failure
 * is SK_BAD_REQUEST with a cause that names the file, the line and the fix, and no secret. */
sk_outcome_t sk_config_read(apr_pool_t *pool, const char *path, sk_config_t *config);
