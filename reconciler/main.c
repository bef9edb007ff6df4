/* seckill-reconciler: looks after mod_seckill's stores from outside Apache. */
#include "migrate.h"
#include "run.h"
#include "system/log.h"
#include "system/pool.h"
#include "terminal.h"
#include "version.h"

#include <apr_general.h>
#include <signal.h>
#include <sodium.h>
#include <stdio.h>

static const char version[] = "seckill-reconciler " SK_VERSION "\n";

static sk_outcome_t perform(apr_pool_t *pool, int argc, char **argv, sk_exit_status_t *status)
{
    sk_options_t options;
    SK_TRY(sk_options_parse(argc, argv, &options));
    if (options.task == SK_TASK_HELP || options.task == SK_TASK_VERSION) {
        fputs(options.task == SK_TASK_HELP ? sk_options_help : version, stdout);
        return SK_OK;
    }
    sk_terminal_attach(options.verbose);
    sk_config_t config;
    SK_TRY(sk_config_read(pool, options.config_path, &config));
    if (options.task == SK_TASK_MIGRATE)
        return sk_migrate_run(pool, &config);
    return sk_run(pool, &config, &options, status);
}

int main(int argc, char **argv)
{
    /* A store that hangs up must be an error to report, not the end of the process. */
    signal(SIGPIPE, SIG_IGN);
    sk_terminal_attach(false);
    sk_exit_status_t status = SK_EXIT_AGREED;
    sk_outcome_t outcome = apr_initialize() == APR_SUCCESS && sodium_init() >= 0
                               ? perform(sk_pool_make(NULL), argc, argv, &status)
                               : sk_fail(SK_UNAVAILABLE, "Cannot initialise APR and libsodium.");
    if (outcome != SK_OK)
        sk_log(SK_LOG_ERROR, "%s", sk_cause(outcome));
    apr_terminate();
    return outcome == SK_OK ? (int)status : SK_EXIT_COULD_NOT_RUN;
}
