#include "sms/digest.h"

#include <sodium.h>
#include <string.h>

sk_digest_t sk_digest_hash(const char *text)
{
    sk_digest_t digest;
    crypto_hash_sha256(digest.bytes, (const unsigned char *)text, strlen(text));
    return digest;
}

sk_digest_t sk_digest_hmac(const void *key, size_t key_size, const char *text)
{
    sk_digest_t digest;
    crypto_auth_hmacsha256_state state;
    crypto_auth_hmacsha256_init(&state, key, key_size);
    crypto_auth_hmacsha256_update(&state, (const unsigned char *)text, strlen(text));
    crypto_auth_hmacsha256_final(&state, digest.bytes);
    return digest;
}

const char *sk_digest_hex(apr_pool_t *pool, sk_digest_t digest)
{
    size_t size = 2 * sizeof digest.bytes + 1;
    return sodium_bin2hex(apr_palloc(pool, size), size, digest.bytes, sizeof digest.bytes);
}
