/* Finding the primary through Redis Sentinel. Any thread. */
#pragma once

#include "redis/address.h"

typedef struct {
    char host[256];
    int port;
} sk_primary_t;

/* Asks one sentinel after another, beginning with the one that answered last. */
sk_outcome_t sk_sentinel_locate(const sk_redis_address_t *address, sk_primary_t *primary);
