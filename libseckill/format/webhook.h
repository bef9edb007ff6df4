/* Signatures of Standard Webhooks (standardwebhooks.com). */
#pragma once

#include "base/outcome.h"

#include <apr_pools.h>
#include <stdint.h>

typedef struct {
    unsigned char bytes[64];
    size_t size;
} sk_webhook_key_t;

#define SK_WEBHOOK_KEYS_MAX 2

/* There are two while a secret is being replaced. */
typedef struct {
    int count;
    sk_webhook_key_t each[SK_WEBHOOK_KEYS_MAX];
} sk_webhook_keys_t;

/* "whsec_" and 24 to 64 bytes in base64. */
sk_outcome_t sk_webhook_key_parse(const char *secret, sk_webhook_key_t *key);

/* As the header webhook-signature has it: "v1,..." for each key. */
const char *sk_webhook_sign(apr_pool_t *pool, const sk_webhook_keys_t *keys, const char *id,
                            const char *timestamp, const char *body, size_t body_size);

/* As it was received. A header that is missing is NULL. */
typedef struct {
    const char *id;
    const char *timestamp;
    const char *signatures;
    const char *body;
    size_t body_size;
} sk_webhook_t;

/* SK_BAD_SIGNATURE unless a signature fits a key and the timestamp is within five minutes. */
sk_outcome_t sk_webhook_verify(apr_pool_t *pool, const sk_webhook_keys_t *keys,
                               const sk_webhook_t *webhook, int64_t now_ms);
