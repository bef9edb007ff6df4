#include "redis/login.h"

#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

const char *sk_redis_io_error(const redisContext *context)
{
    bool timed_out = context->err == REDIS_ERR_IO && errno == EAGAIN;
    return timed_out ? "no answer within the time-out" : context->errstr;
}

static sk_outcome_t connect_to(const sk_endpoint_t *server, int64_t timeout_ms,
                               redisContext **context)
{
    struct timeval timeout = { timeout_ms / 1000, timeout_ms % 1000 * 1000 };
    *context = server->port ? redisConnectWithTimeout(server->host, server->port, timeout)
                            : redisConnectUnixWithTimeout(server->host, timeout);
    if (!*context)
        return sk_fail(SK_UNAVAILABLE, "out of memory");
    if ((*context)->err || redisSetTimeout(*context, timeout) != REDIS_OK)
        return sk_fail(SK_UNAVAILABLE, "cannot connect: %s", (*context)->errstr);
    fcntl((*context)->fd, F_SETFD, FD_CLOEXEC);
    return SK_OK;
}

/* Runs a command. If kept is not NULL, the caller frees the reply of a success. */
static sk_outcome_t ask(redisContext *context, redisReply **kept, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    redisReply *reply = redisvCommand(context, format, args);
    va_end(args);
    if (!reply)
        return sk_fail(SK_UNAVAILABLE, "%s", sk_redis_io_error(context));
    sk_outcome_t outcome = SK_OK;
    if (reply->type == REDIS_REPLY_ERROR)
        outcome = sk_fail(SK_UNAVAILABLE, "%.*s was refused: %s", (int)strcspn(format, " "), format,
                          reply->str);
    if (outcome == SK_OK && kept)
        *kept = reply;
    else
        freeReplyObject(reply);
    return outcome;
}

static sk_outcome_t authenticate(redisContext *context, const char *user, const char *password)
{
    if (user)
        return ask(context, NULL, "AUTH %s %s", user, password ? password : "");
    return password ? ask(context, NULL, "AUTH %s", password) : SK_OK;
}

static sk_outcome_t read_identity(const char *info, char run_id[SK_RUN_ID_SIZE])
{
    const char *line = strstr(info, "\nrun_id:");
    if (!line || sscanf(line, "\nrun_id:%40s", run_id) != 1)
        return sk_fail(SK_UNAVAILABLE, "INFO names no run_id; Redis 7.0 or later is needed");
    if (!strstr(info, "\nrole:master"))
        return sk_fail(SK_UNAVAILABLE, "the server is not a primary");
    return SK_OK;
}

static sk_outcome_t identify(redisContext *context, char run_id[SK_RUN_ID_SIZE])
{
    redisReply *info = NULL;
    SK_TRY(ask(context, &info, "INFO server replication"));
    sk_outcome_t outcome = read_identity(info && info->str ? info->str : "", run_id);
    freeReplyObject(info);
    return outcome;
}

static sk_outcome_t open_session(const sk_redis_address_t *address, const sk_endpoint_t *server,
                                 redisContext **context, char run_id[SK_RUN_ID_SIZE])
{
    SK_TRY(connect_to(server, address->timeout_ms, context));
    SK_TRY(authenticate(*context, address->user, address->password));
    if (address->database)
        SK_TRY(ask(*context, NULL, "SELECT %d", address->database));
    return identify(*context, run_id);
}

static sk_outcome_t blame(const sk_endpoint_t *server)
{
    const char *cause = sk_cause(SK_UNAVAILABLE);
    if (server->port)
        return sk_fail(SK_UNAVAILABLE, "%s:%d: %s", server->host, server->port, cause);
    return sk_fail(SK_UNAVAILABLE, "%s: %s", server->host, cause);
}

sk_outcome_t sk_redis_log_in(const sk_redis_address_t *address, redisContext **context,
                             char run_id[SK_RUN_ID_SIZE])
{
    if (open_session(address, &address->server, context, run_id) == SK_OK)
        return SK_OK;
    redisFree(*context);
    *context = NULL;
    return blame(&address->server);
}
