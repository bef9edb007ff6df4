#include "model/buyer.h"

#include "base/text.h"

#include <apr_strings.h>
#include <endian.h>
#include <sodium.h>
#include <string.h>

/* 96 bits: beyond guessing, and short enough to keep a tr: hash small. */
#define OWNER_BYTES 12

void sk_buyer_set_owner(sk_buyer_t *buyer, const char *credential)
{
    unsigned char hash[crypto_generichash_BYTES];
    crypto_generichash(hash, sizeof hash, (const unsigned char *)credential, strlen(credential),
                       NULL, 0);
    sodium_bin2base64(buyer->owner, sizeof buyer->owner, hash, OWNER_BYTES,
                      sodium_base64_VARIANT_URLSAFE_NO_PADDING);
}

bool sk_buyer_is_owned_by(const sk_buyer_t *buyer, const sk_buyer_t *asker)
{
    return strlen(buyer->owner) == SK_OWNER_SIZE - 1 &&
           sodium_memcmp(buyer->owner, asker->owner, SK_OWNER_SIZE) == 0;
}

void sk_buyer_set_identity(sk_buyer_t *buyer, const char *key)
{
    apr_cpystrn(buyer->key, key, sizeof buyer->key);
    sk_buyer_set_owner(buyer, key);
}

sk_buyer_t sk_buyer_under_key(const sk_buyer_t *buyer, const char *key)
{
    sk_buyer_t same = *buyer;
    apr_cpystrn(same.key, key, sizeof same.key);
    return same;
}

void sk_buyer_set_apache_user(apr_pool_t *pool, sk_buyer_t *buyer, const char *user)
{
    const char *key = apr_pstrcat(pool, "user:", user, NULL);
    if (strlen(key) >= sizeof buyer->key || !sk_text_is_line(key, strlen(key))) {
        sk_buyer_set_owner(buyer, key);
        key = apr_pstrcat(pool, "hashed-user:", buyer->owner, NULL);
    }
    sk_buyer_set_identity(buyer, key);
}

/* What follows the prefix, or NULL if text does not begin with it. */
static const char *after(const char *prefix, const char *text)
{
    return strncmp(text, prefix, strlen(prefix)) == 0 ? text + strlen(prefix) : NULL;
}

void sk_buyer_set_named(apr_pool_t *pool, sk_buyer_t *buyer, const char *name)
{
    const char *user = after("user:", name);
    if (after("account:", name) || after("hashed-user:", name))
        sk_buyer_set_identity(buyer, name);
    else
        sk_buyer_set_apache_user(pool, buyer, user ? user : name);
}

int64_t sk_buyer_account_id(const sk_buyer_t *buyer)
{
    const char *digits = after("account:", buyer->key);
    int64_t id;
    return digits && sk_text_to_integer(digits, 1, INT64_MAX, &id) ? id : 0;
}

/* The hash's key is no secret: a collision costs one look-up in Redis, as any winner's retry does.
 */
uint64_t sk_buyer_fingerprint(const sk_buyer_t *buyer, int64_t event_id)
{
    uint64_t key[crypto_shorthash_KEYBYTES / sizeof(uint64_t)] = { htole64((uint64_t)event_id) };
    uint64_t fingerprint;
    crypto_shorthash((unsigned char *)&fingerprint, (const unsigned char *)buyer->key,
                     strlen(buyer->key), (const unsigned char *)key);
    return fingerprint;
}
