/* SHA-256 as the clouds' signatures use it. */
#pragma once

#include <apr_pools.h>

typedef struct {
    unsigned char bytes[32];
} sk_digest_t;

sk_digest_t sk_digest_hash(const char *text);
sk_digest_t sk_digest_hmac(const void *key, size_t key_size, const char *text);

/* In lower case. */
const char *sk_digest_hex(apr_pool_t *pool, sk_digest_t digest);
