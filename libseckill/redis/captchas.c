#include "redis/captchas.h"

#include "lua_scripts.h"

#include <apr_strings.h>

/* Hashed, as key names turn up in slow logs and monitoring. */
static const char *key_of(apr_pool_t *pool, int64_t event_id, const sk_buyer_t *buyer)
{
    sk_buyer_t hashed;
    sk_buyer_set_owner(&hashed, apr_pstrcat(pool, buyer->owner, " ", buyer->key, NULL));
    return apr_psprintf(pool, "sk:captcha:%" APR_INT64_T_FMT ":%s", event_id, hashed.owner);
}

sk_outcome_t sk_captchas_expect(sk_redis_t *redis, apr_pool_t *pool, int64_t event_id,
                                const sk_buyer_t *buyer, int answer, int64_t lifetime_ms)
{
    sk_command_t *command = sk_command_script(pool, sk_lua_expect_captcha);
    sk_command_add(command, key_of(pool, event_id, buyer));
    sk_command_add_integer(command, answer);
    sk_command_add_integer(command, lifetime_ms);
    return sk_redis_call(redis, command, NULL);
}

sk_outcome_t sk_captchas_attempt(sk_redis_t *redis, apr_pool_t *pool, int64_t event_id,
                                 const sk_buyer_t *buyer, int answer)
{
    sk_command_t *command = sk_command_make(pool, "GETDEL", key_of(pool, event_id, buyer), NULL);
    const redisReply *right;
    SK_TRY(sk_redis_call(redis, command, &right));
    if (right->type == REDIS_REPLY_STRING && strcmp(right->str, apr_itoa(pool, answer)) == 0)
        return SK_OK;
    return SK_BAD_CAPTCHA;
}
