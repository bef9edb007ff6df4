#include "redis/tokens.h"

#include "lua_scripts.h"

#include <apr_strings.h>

#define LOGINS_PER_ACCOUNT_MAX 20

sk_outcome_t sk_tokens_grant(sk_redis_t *redis, apr_pool_t *pool, const sk_login_t *login,
                             int64_t lifetime_ms)
{
    sk_command_t *command = sk_command_script(pool, sk_lua_token_grant);
    sk_command_add(command, login->digest);
    sk_command_add_integer(command, login->account_id);
    sk_command_add(command, login->phone);
    sk_command_add_integer(command, lifetime_ms);
    sk_command_add_integer(command, LOGINS_PER_ACCOUNT_MAX);
    sk_command_add_integer(command, login->is_by_code);
    return sk_redis_call(redis, command, NULL);
}

sk_outcome_t sk_tokens_use(sk_redis_t *redis, apr_pool_t *pool, sk_login_t *login,
                           int64_t lifetime_ms)
{
    sk_command_t *command = sk_command_script(pool, sk_lua_token_use);
    sk_command_add(command, login->digest);
    sk_command_add_integer(command, lifetime_ms);
    const redisReply *reply;
    SK_TRY(sk_redis_call(redis, command, &reply));
    sk_cursor_t fields = sk_cursor_over(reply);
    login->account_id = sk_cursor_integer(&fields);
    apr_cpystrn(login->phone, sk_cursor_text(&fields), sizeof login->phone);
    login->is_by_code = sk_cursor_integer(&fields);
    return sk_cursor_finish(&fields, "a login");
}

sk_outcome_t sk_tokens_revoke(sk_redis_t *redis, apr_pool_t *pool, const sk_login_t *login)
{
    sk_command_t *command = sk_command_script(pool, sk_lua_token_revoke);
    sk_command_add(command, login->digest);
    return sk_redis_call(redis, command, NULL);
}

sk_outcome_t sk_tokens_revoke_others(sk_redis_t *redis, apr_pool_t *pool, int64_t account_id,
                                     const sk_login_t *kept)
{
    sk_command_t *command = sk_command_script(pool, sk_lua_token_revoke_others);
    sk_command_add_integer(command, account_id);
    sk_command_add(command, kept ? kept->digest : "");
    return sk_redis_call(redis, command, NULL);
}
