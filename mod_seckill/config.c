#include "config.h"

#include "model/phone.h"
#include "model/text.h"
#include "model/times.h"
#include "shm/permits.h"
#include "system/secret_file.h"

#include <apr_strings.h>
#include <util_cfgtree.h>

#define MINUTE_MS INT64_C(60000)

sk_config_t sk_config;

/* A server's SeckillEngine, or a location's SeckillAdminAuth. */
typedef enum {
    INHERITED,
    OFF,
    ON
} switch_t;

typedef struct {
    int64_t *value;
    int64_t min;
    int64_t max;
} range_t;

void sk_config_reset(void)
{
    sk_config = (sk_config_t){ .redis = SK_REDIS_ADDRESS_DEFAULT,
                               .mysql_timeout_ms = 5000,
                               .mysql_connections = 4,
                               .commit_wait_ms = 1000,
                               .salt_window_ms = 3 * MINUTE_MS,
                               .phone_country = 86 };
}

void *sk_config_make_server(apr_pool_t *pool, server_rec *server)
{
    (void)server;
    return apr_pcalloc(pool, sizeof(switch_t));
}

void *sk_config_make_directory(apr_pool_t *pool, char *path)
{
    (void)path;
    return apr_pcalloc(pool, sizeof(switch_t));
}

void *sk_config_merge(apr_pool_t *pool, void *outer, void *inner)
{
    return apr_pmemdup(pool, *(switch_t *)inner == INHERITED ? outer : inner, sizeof(switch_t));
}

bool sk_config_engine_is_on(const server_rec *server)
{
    return *(switch_t *)ap_get_module_config(server->module_config, &seckill_module) == ON;
}

bool sk_config_trusts_anonymous_admin(const request_rec *r)
{
    return *(switch_t *)ap_get_module_config(r->per_dir_config, &seckill_module) == ON;
}

static const char *set_engine(cmd_parms *cmd, void *directory, int on)
{
    (void)directory;
    *(switch_t *)ap_get_module_config(cmd->server->module_config, &seckill_module) = on ? ON : OFF;
    return NULL;
}

static const char *set_admin_auth(cmd_parms *cmd, void *directory, const char *text)
{
    bool other = strcasecmp(text, "other") == 0;
    if (!other && strcasecmp(text, "user") != 0)
        return apr_psprintf(cmd->pool, "%s must be user or other.", cmd->cmd->name);
    *(switch_t *)directory = other ? ON : OFF;
    return NULL;
}

static const char *explain(cmd_parms *cmd, sk_outcome_t outcome)
{
    if (outcome == SK_OK)
        return NULL;
    const char *cause = sk_cause(outcome);
    bool named = strstr(cause, cmd->cmd->name) == cause;
    return apr_pstrcat(cmd->pool, named ? "" : cmd->cmd->name, named ? "" : ": ", cause, NULL);
}

/* The readers of the global directives. Each stores its value where cmd->info says. */

static sk_outcome_t read_text(cmd_parms *cmd, const char *text, void *target)
{
    *(const char **)target = apr_pstrdup(cmd->pool, text);
    return SK_OK;
}

static sk_outcome_t read_secret_file(cmd_parms *cmd, const char *text, void *target)
{
    const char *path = ap_server_root_relative(cmd->pool, text);
    return sk_secret_read(cmd->pool, path ? path : text, target);
}

static sk_outcome_t read_redis(cmd_parms *cmd, const char *text, void *target)
{
    sk_redis_address_t *address = target;
    address->sentinel_count = 0;
    return sk_endpoint_parse(cmd->pool, text, 6379, &address->server);
}

static sk_outcome_t read_sentinels(cmd_parms *cmd, const char *text, void *target)
{
    return sk_sentinels_parse(cmd->pool, text, target);
}

static sk_outcome_t read_integer(cmd_parms *cmd, const char *text, void *target)
{
    const range_t *range = target;
    if (sk_text_to_integer(text, range->min, range->max, range->value))
        return SK_OK;
    return sk_fail(SK_BAD_REQUEST, "%s must be a whole number from %d to %d.", cmd->cmd->name,
                   (int)range->min, (int)range->max);
}

static sk_outcome_t read_database(cmd_parms *cmd, const char *text, void *target)
{
    int64_t number;
    SK_TRY(read_integer(cmd, text, &(range_t){ &number, 0, 65535 }));
    *(int *)target = (int)number;
    return SK_OK;
}

static sk_outcome_t read_country(cmd_parms *cmd, const char *text, void *target)
{
    int64_t code;
    if (!sk_text_to_integer(text, 1, 999, &code) || !sk_phone_is_country((int)code))
        return sk_fail(SK_BAD_REQUEST, "%s must be a calling code without +, such as 86 or 44.",
                       cmd->cmd->name);
    *(int *)target = (int)code;
    return SK_OK;
}

/* A bare number is seconds, as elsewhere in Apache. */
static sk_outcome_t read_duration(cmd_parms *cmd, const char *text, void *target)
{
    const range_t *range = target;
    SK_TRY(sk_duration_parse(cmd->cmd->name, text, 1000, range->value));
    if (*range->value >= range->min && *range->value <= range->max)
        return SK_OK;
    return sk_fail(SK_BAD_REQUEST, "%s must be from %dms to %dm.", cmd->cmd->name, (int)range->min,
                   (int)(range->max / MINUTE_MS));
}

typedef struct {
    sk_outcome_t (*read)(cmd_parms *cmd, const char *text, void *target);
    void *target;
} global_t;

static const char *set_global(cmd_parms *cmd, void *directory, const char *text)
{
    (void)directory;
    const global_t *global = cmd->info;
    const char *misplaced = ap_check_cmd_context(cmd, GLOBAL_ONLY);
    return misplaced ? misplaced : explain(cmd, global->read(cmd, text, global->target));
}

#define RANGE(member, min, max) (&(range_t){ &sk_config.member, min, max })
#define GLOBAL(name, read, target, help) \
    AP_INIT_TAKE1(name, set_global, (&(global_t){ read, target }), RSRC_CONF, help)

const command_rec sk_config_directives[] = {
    AP_INIT_FLAG("SeckillEngine", set_engine, NULL, RSRC_CONF, "On to serve /api/v1 on this host"),
    AP_INIT_TAKE1("SeckillAdminAuth", set_admin_auth, NULL, ACCESS_CONF,
                  "user, or other where a rule such as Require ip protects the admin routes"),
    GLOBAL("SeckillRedis", read_redis, &sk_config.redis, "host:port, or a socket's path"),
    AP_INIT_RAW_ARGS("SeckillRedisSentinel", set_global,
                     (&(global_t){ read_sentinels, &sk_config.redis }), RSRC_CONF,
                     "the primary's name, and host:port of each sentinel"),
    GLOBAL("SeckillRedisSentinelPasswordFile", read_secret_file, &sk_config.redis.sentinel_password,
           "a file whose first line is the sentinels' password"),
    GLOBAL("SeckillRedisUser", read_text, &sk_config.redis.user, "the Redis ACL user"),
    GLOBAL("SeckillRedisPassword", read_text, &sk_config.redis.password, "the Redis password"),
    GLOBAL("SeckillRedisPasswordFile", read_secret_file, &sk_config.redis.password,
           "a file whose first line is the Redis password"),
    GLOBAL("SeckillRedisDatabase", read_database, &sk_config.redis.database,
           "the number of the Redis database"),
    GLOBAL("SeckillRedisTimeout", read_duration, RANGE(redis.timeout_ms, 250, MINUTE_MS),
           "how long to wait for Redis, such as 2s"),
    GLOBAL("SeckillMySQLTimeout", read_duration, RANGE(mysql_timeout_ms, 100, 10 * MINUTE_MS),
           "how long to wait for a MySQL connection or statement, such as 5s"),
    GLOBAL("SeckillMySQLConnections", read_integer, RANGE(mysql_connections, 1, SK_PERMITS_MAX),
           "how many MySQL connections this node's requests may use at once"),
    GLOBAL("SeckillCommitWait", read_duration, RANGE(commit_wait_ms, 0, MINUTE_MS),
           "how long a claim waits for MySQL before it is answered 202, such as 1s"),
    GLOBAL("SeckillSaltWindow", read_duration, RANGE(salt_window_ms, 0, MINUTE_MS * 60 * 24 * 7),
           "how long before the start the salt appears, such as 3m"),
    GLOBAL("SeckillPhoneCountry", read_country, &sk_config.phone_country,
           "the calling code of phones typed without one, such as 86"),
    { NULL },
};

static bool opens(const ap_directive_t *section, const server_rec *server)
{
    return server->is_virtual && section->line_num == (int)server->defn_line_number &&
           strcmp(section->filename, server->defn_name) == 0;
}

static const char *last_value(apr_pool_t *pool, const ap_directive_t *first, const char *name)
{
    const char *value = NULL;
    for (const ap_directive_t *line = first; line; line = line->next) {
        const char *arguments = line->args;
        if (strcasecmp(line->directive, name) == 0)
            value = ap_getword_conf(pool, &arguments);
    }
    return value;
}

/* mod_dbd keeps its settings to itself, so they are read from the configuration's tree. */
static const char *dbd_setting(apr_pool_t *pool, const server_rec *server, const char *name)
{
    const char *own = NULL;
    for (const ap_directive_t *line = ap_conftree; line && !own; line = line->next)
        if (opens(line, server))
            own = last_value(pool, line->first_child, name);
    return own ? own : last_value(pool, ap_conftree, name);
}

static const char *check_dbd(apr_pool_t *pool, const server_rec *server)
{
    if (!ap_find_linked_module("mod_dbd.c"))
        return "SeckillEngine needs mod_dbd. Load it, on Debian with: a2enmod dbd";
    const char *driver = dbd_setting(pool, server, "DBDriver");
    if (!driver || strcmp(driver, "mysql") != 0)
        return "SeckillEngine needs MySQL. Add: DBDriver mysql";
    const char *params = dbd_setting(pool, server, "DBDParams");
    if (!params)
        return "SeckillEngine needs a database. Add: "
               "DBDParams \"host=HOST user=USER pass=PASSWORD dbname=seckill\"";
    if (sk_config.dbd_params && strcmp(params, sk_config.dbd_params) != 0)
        return "All hosts with SeckillEngine On share one sale system. Give them the same "
               "DBDParams.";
    sk_config.dbd_params = params;
    return NULL;
}

const char *sk_config_check(apr_pool_t *pool, server_rec *main_server)
{
    for (server_rec *server = main_server; server; server = server->next) {
        if (!sk_config_engine_is_on(server))
            continue;
        const char *problem = check_dbd(pool, server);
        if (problem)
            return problem;
        if (!sk_config.server)
            sk_config.server = server;
    }
    if (sk_config.redis.user && !sk_config.redis.password)
        return "SeckillRedisUser needs a password. Add SeckillRedisPasswordFile.";
    return NULL;
}
