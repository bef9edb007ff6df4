/* The answers that buyers owe to their captchas: one for each event, buyer and credential. */
#pragma once

#include "model/buyer.h"
#include "redis/connection.h"

/* Replaces any earlier answer. */
sk_outcome_t sk_captchas_expect(sk_redis_t *redis, apr_pool_t *pool, int64_t event_id,
                                const sk_buyer_t *buyer, int answer, int64_t lifetime_ms);

/* SK_BAD_CAPTCHA unless that is the answer. Right or wrong, the captcha is used up. */
sk_outcome_t sk_captchas_attempt(sk_redis_t *redis, apr_pool_t *pool, int64_t event_id,
                                 const sk_buyer_t *buyer, int answer);
