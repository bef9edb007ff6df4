/* seckill-reconciler: looks after mod_seckill's stores from outside Apache. */
#include "config.h"
#include "migrate.h"
#include "options.h"

#include <apr_general.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

#define EXIT_COULD_NOT_RUN 2

static sk_outcome_t run(apr_pool_t *pool, int argc, char **argv)
{
    sk_options_t options;
    SK_TRY(sk_options_parse(argc, argv, &options));
    if (options.command == SK_COMMAND_HELP) {
        fputs(sk_options_help, stdout);
        return SK_OK;
    }
    sk_config_t config;
    SK_TRY(sk_config_read(pool, options.config_path, &config));
    return sk_migrate_run(pool, &config);
}

static sk_outcome_t run_in_pool(int argc, char **argv)
{
    apr_pool_t *pool;
    if (apr_initialize() != APR_SUCCESS || apr_pool_create(&pool, NULL) != APR_SUCCESS)
        return sk_fail(SK_UNAVAILABLE, "Cannot initialise APR.");
    sk_outcome_t outcome = run(pool, argc, argv);
    apr_terminate();
    return outcome;
}

int main(int argc, char **argv)
{
    /* A store that hangs up must be an error to report, not the end of the process. */
    signal(SIGPIPE, SIG_IGN);
    sk_outcome_t outcome = run_in_pool(argc, argv);
    if (outcome == SK_OK)
        return EXIT_SUCCESS;
    fprintf(stderr, "seckill-reconciler: %s\n", sk_cause(outcome));
    return EXIT_COULD_NOT_RUN;
}
