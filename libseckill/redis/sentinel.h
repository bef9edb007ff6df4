/* Finding the primary through Redis Sentinel. Any thread. */
#pragma once

#include "redis/address.h"

#include <stdbool.h>

typedef struct {
    char host[256];
    int port;
} sk_primary_t;

bool sk_primary_equals(const sk_primary_t *one, const sk_primary_t *other);

/* Asks one sentinel after another, beginning with the one that answered last. If doubted is not
 * NULL, those that name it are passed over. */
sk_outcome_t sk_sentinel_locate(const sk_redis_address_t *address, const sk_primary_t *doubted,
                                sk_primary_t *primary);
