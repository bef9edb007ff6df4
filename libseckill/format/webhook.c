#include "format/webhook.h"

#include "base/text.h"

#include <apr_strings.h>
#include <sodium.h>
#include <string.h>

#define PREFIX "whsec_"
#define KEY_SIZE_MIN 24
#define TOLERANCE_S 300

sk_outcome_t sk_webhook_key_parse(const char *secret, sk_webhook_key_t *key)
{
    if (strncmp(secret, PREFIX, strlen(PREFIX)) == 0)
        secret += strlen(PREFIX);
    if (sodium_base642bin(key->bytes, sizeof key->bytes, secret, strlen(secret), " ", &key->size,
                          NULL, sodium_base64_VARIANT_ORIGINAL) == 0 &&
        key->size >= KEY_SIZE_MIN)
        return SK_OK;
    return sk_fail(SK_BAD_REQUEST,
                   "The secret must be " PREFIX " and 24 to 64 bytes in base64. Make "
                   "one with: echo " PREFIX "$(head -c 32 /dev/urandom | base64)");
}

static const char *sign_with(apr_pool_t *pool, const sk_webhook_key_t *key, const char *id,
                             const char *timestamp, const char *body, size_t body_size)
{
    const char *head = apr_pstrcat(pool, id, ".", timestamp, ".", NULL);
    unsigned char mac[crypto_auth_hmacsha256_BYTES];
    crypto_auth_hmacsha256_state state;
    crypto_auth_hmacsha256_init(&state, key->bytes, key->size);
    crypto_auth_hmacsha256_update(&state, (const unsigned char *)head, strlen(head));
    crypto_auth_hmacsha256_update(&state, (const unsigned char *)body, body_size);
    crypto_auth_hmacsha256_final(&state, mac);
    char text[sodium_base64_ENCODED_LEN(sizeof mac, sodium_base64_VARIANT_ORIGINAL)];
    sodium_bin2base64(text, sizeof text, mac, sizeof mac, sodium_base64_VARIANT_ORIGINAL);
    return apr_pstrcat(pool, "v1,", text, NULL);
}

const char *sk_webhook_sign(apr_pool_t *pool, const sk_webhook_keys_t *keys, const char *id,
                            const char *timestamp, const char *body, size_t body_size)
{
    const char *all = "";
    for (int i = 0; i < keys->count; i++)
        all = apr_pstrcat(pool, all, i ? " " : "",
                          sign_with(pool, &keys->each[i], id, timestamp, body, body_size), NULL);
    return all;
}

static bool is_signed_with(apr_pool_t *pool, const sk_webhook_key_t *key,
                           const sk_webhook_t *webhook)
{
    const char *right =
        sign_with(pool, key, webhook->id, webhook->timestamp, webhook->body, webhook->body_size);
    char *rest = apr_pstrdup(pool, webhook->signatures);
    for (const char *signature; (signature = apr_strtok(NULL, " ", &rest));)
        if (strlen(signature) == strlen(right) &&
            sodium_memcmp(signature, right, strlen(right)) == 0)
            return true;
    return false;
}

sk_outcome_t sk_webhook_verify(apr_pool_t *pool, const sk_webhook_keys_t *keys,
                               const sk_webhook_t *webhook, int64_t now_ms)
{
    if (!webhook->id || !webhook->timestamp || !webhook->signatures)
        return sk_fail(
            SK_BAD_SIGNATURE,
            "The headers webhook-id, webhook-timestamp and webhook-signature are required.");
    int64_t sent_s, now_s = now_ms / 1000;
    if (!sk_text_to_integer(webhook->timestamp, now_s - TOLERANCE_S, now_s + TOLERANCE_S, &sent_s))
        return sk_fail(SK_BAD_SIGNATURE,
                       "webhook-timestamp must be seconds within 5 minutes of now.");
    for (int i = 0; i < keys->count; i++)
        if (is_signed_with(pool, &keys->each[i], webhook))
            return SK_OK;
    return sk_fail(SK_BAD_SIGNATURE, "webhook-signature does not match the body.");
}
