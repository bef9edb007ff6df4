/* Buyers' logins, shared by all nodes. Each of these is safe to repeat. */
#pragma once

#include "model/account.h"
#include "redis/connection.h"

sk_outcome_t sk_tokens_grant(sk_redis_t *redis, apr_pool_t *pool, const sk_login_t *login,
                             int64_t lifetime_ms);

/* Completes the login from its digest, and starts its lifetime again. An unknown one gets the
 * account id 0. */
sk_outcome_t sk_tokens_use(sk_redis_t *redis, apr_pool_t *pool, sk_login_t *login,
                           int64_t lifetime_ms);

sk_outcome_t sk_tokens_revoke(sk_redis_t *redis, apr_pool_t *pool, const sk_login_t *login);

/* kept may be NULL. */
sk_outcome_t sk_tokens_revoke_others(sk_redis_t *redis, apr_pool_t *pool, int64_t account_id,
                                     const sk_login_t *kept);
