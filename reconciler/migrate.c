#include "migrate.h"

#include "mysql/schema.h"

#include <inttypes.h>
#include <stdio.h>

/* Altering a large table, or waiting for another migrate, takes far longer than mysql_timeout. */
#define REPLY_TIMEOUT_MS (24 * 60 * 60 * 1000)

static void report_applied(const char *name)
{
    printf("Applied %s.\n", name);
    fflush(stdout);
}

sk_outcome_t sk_migrate_run(apr_pool_t *pool, const sk_config_t *config)
{
    sk_mysql_t mysql;
    SK_TRY(sk_database_connect(pool, &config->mysql, REPLY_TIMEOUT_MS, &mysql));
    SK_TRY(sk_schema_migrate(&mysql, pool, report_applied));
    int64_t version;
    SK_TRY(sk_schema_read_version(&mysql, pool, &version));
    printf("The schema is at version %" PRId64 ". No migration is missing.\n", version);
    return SK_OK;
}
