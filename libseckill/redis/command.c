#include "redis/command.h"

#include "system/log.h"

#include <apr_strings.h>
#include <stdarg.h>
#include <string.h>

sk_command_t *sk_command_make(apr_pool_t *pool, ...)
{
    sk_command_t *command = apr_pcalloc(pool, sizeof *command);
    command->pool = pool;
    command->words = apr_array_make(pool, 32, sizeof(const char *));
    command->sizes = apr_array_make(pool, 32, sizeof(size_t));
    va_list words;
    va_start(words, pool);
    for (const char *word; (word = va_arg(words, const char *));)
        sk_command_add(command, word);
    va_end(words);
    return command;
}

sk_command_t *sk_command_script(apr_pool_t *pool, const char *script)
{
    sk_command_t *command = sk_command_make(pool, "EVALSHA", "", "0", "", NULL);
    command->script = script;
    return command;
}

void sk_command_add_bytes(sk_command_t *command, const void *bytes, size_t size)
{
    APR_ARRAY_PUSH(command->words, const char *) = bytes;
    APR_ARRAY_PUSH(command->sizes, size_t) = size;
}

void sk_command_add(sk_command_t *command, const char *text)
{
    sk_command_add_bytes(command, text, strlen(text));
}

void sk_command_add_integer(sk_command_t *command, int64_t value)
{
    sk_command_add(command, apr_off_t_toa(command->pool, value));
}

void sk_command_replace(sk_command_t *command, int index, const char *text)
{
    APR_ARRAY_IDX(command->words, index, const char *) = text;
    APR_ARRAY_IDX(command->sizes, index, size_t) = strlen(text);
}

sk_cursor_t sk_cursor_over(const redisReply *array)
{
    return (sk_cursor_t){ .array = array };
}

sk_cursor_t sk_cursor_over_stream(const redisReply *reply)
{
    sk_cursor_t streams = sk_cursor_over(reply);
    if (!sk_cursor_left(&streams))
        return streams;
    sk_cursor_t stream = sk_cursor_array(&streams);
    sk_cursor_text(&stream); /* its key */
    return sk_cursor_array(&stream);
}

size_t sk_cursor_left(const sk_cursor_t *cursor)
{
    return cursor->array->type == REDIS_REPLY_ARRAY ? cursor->array->elements - cursor->next : 0;
}

static const redisReply *advance(sk_cursor_t *cursor)
{
    static const redisReply nil = { .type = REDIS_REPLY_NIL };
    if (sk_cursor_left(cursor))
        return cursor->array->element[cursor->next++];
    if (!cursor->overran)
        sk_log(SK_LOG_ERROR, "A reply from Redis ended too early, after %zu values.", cursor->next);
    cursor->overran = true;
    return &nil;
}

const char *sk_cursor_bytes(sk_cursor_t *cursor, size_t *size)
{
    const redisReply *element = advance(cursor);
    *size = element->str ? element->len : 0;
    return element->str ? element->str : "";
}

const char *sk_cursor_text(sk_cursor_t *cursor)
{
    size_t size;
    return sk_cursor_bytes(cursor, &size);
}

int64_t sk_cursor_integer(sk_cursor_t *cursor)
{
    const redisReply *element = advance(cursor);
    return element->str ? apr_atoi64(element->str) : element->integer;
}

sk_cursor_t sk_cursor_array(sk_cursor_t *cursor)
{
    return sk_cursor_over(advance(cursor));
}

sk_outcome_t sk_cursor_finish(const sk_cursor_t *cursor, const char *what)
{
    if (cursor->overran || sk_cursor_left(cursor))
        return sk_fail(SK_UNAVAILABLE, "Redis described %s with too %s values.", what,
                       cursor->overran ? "few" : "many");
    return SK_OK;
}
