#include "redis/limits.h"

#include "lua_scripts.h"
#include "model/buyer.h"

#include <apr_strings.h>

const char *const sk_limit_names[SK_LIMIT_COUNT] = {
    [SK_LIMIT_SMS] = "sms",      [SK_LIMIT_CAPTCHA] = "captcha",
    [SK_LIMIT_PATH] = "path",    [SK_LIMIT_ADDRESS] = "address",
    [SK_LIMIT_LOGIN] = "login",  [SK_LIMIT_REGISTER] = "register",
    [SK_LIMIT_VERIFY] = "verify"
};

/* Hashed, as key names turn up in slow logs and monitoring. */
static const char *key_of(apr_pool_t *pool, sk_limit_kind_t kind, const char *buyer_key)
{
    sk_buyer_t hashed;
    sk_buyer_set_owner(&hashed, buyer_key);
    return apr_pstrcat(pool, "sk:limit:", sk_limit_names[kind], ":", hashed.owner, NULL);
}

static const char *index_of(apr_pool_t *pool, sk_limit_kind_t kind)
{
    return apr_pstrcat(pool, "sk:index:limit:", sk_limit_names[kind], NULL);
}

sk_outcome_t sk_limits_spend(sk_redis_t *redis, apr_pool_t *pool, sk_limit_kind_t kind,
                             const char *buyer_key, sk_rate_t rate, int64_t *retry_in_ms)
{
    if (rate.count == 0)
        return SK_OK;
    sk_command_t *command = sk_command_script(pool, sk_lua_rate_limit);
    sk_command_add(command, index_of(pool, kind));
    sk_command_add(command, key_of(pool, kind, buyer_key));
    sk_command_add_integer(command, rate.count);
    sk_command_add_integer(command, rate.window_ms);
    const redisReply *reply;
    SK_TRY(sk_redis_call(redis, command, &reply));
    *retry_in_ms = reply->integer;
    return reply->integer > 0 ? SK_RATE_LIMITED : SK_OK;
}

sk_outcome_t sk_limits_give_back(sk_redis_t *redis, apr_pool_t *pool, sk_limit_kind_t kind,
                                 const char *buyer_key)
{
    return sk_redis_call(redis, sk_command_make(pool, "LPOP", key_of(pool, kind, buyer_key), NULL),
                         NULL);
}

sk_outcome_t sk_limits_forget(sk_redis_t *redis, apr_pool_t *pool, const char *buyer_key)
{
    for (sk_limit_kind_t kind = 0; kind < SK_LIMIT_COUNT; kind++) {
        const char *key = key_of(pool, kind, buyer_key), *index = index_of(pool, kind);
        SK_TRY(sk_redis_call(redis, sk_command_make(pool, "UNLINK", key, NULL), NULL));
        SK_TRY(sk_redis_call(redis, sk_command_make(pool, "ZREM", index, key, NULL), NULL));
    }
    return SK_OK;
}
