#include "run.h"

#include "reconcile.h"
#include "mysql/journal.h"
#include "mysql/outbox.h"
#include "mysql/schema.h"
#include "report.h"
#include "system/log.h"
#include "system/pool.h"
#include "terminal.h"

#include <inttypes.h>

static sk_exit_status_t status_of(const sk_reconciliation_t *result, bool dry_run)
{
    bool remain = dry_run ? sk_findings_any(&result->findings) : result->findings.conflicts > 0;
    return remain ? SK_EXIT_DIFFERENCES_REMAIN : SK_EXIT_AGREED;
}

static sk_outcome_t reconcile_each(const sk_reconciler_t *reconciler, apr_array_header_t *results,
                                   sk_exit_status_t *status)
{
    const sk_stores_t *stores = reconciler->stores;
    apr_pool_t *scratch = sk_pool_make(results->pool);
    for (int i = 0; i < reconciler->event_ids->nelts; i++, apr_pool_clear(scratch)) {
        int64_t id = APR_ARRAY_IDX(reconciler->event_ids, i, int64_t);
        sk_reconciliation_t result;
        sk_outcome_t outcome = sk_reconcile_event(reconciler, scratch, id, &result);
        if (outcome != SK_OK &&
            (sk_redis_is_lost(stores->redis) || sk_mysql_is_lost(stores->mysql)))
            return outcome;
        if (outcome == SK_OK)
            APR_ARRAY_PUSH(results, sk_reconciliation_t) = result;
        else
            sk_log(SK_LOG_ERROR, "Event %" PRId64 ": %s", id, sk_cause(outcome));
        sk_exit_status_t own =
            outcome == SK_OK ? status_of(&result, stores->read_only) : SK_EXIT_COULD_NOT_RUN;
        *status = own > *status ? own : *status;
    }
    return SK_OK;
}

/* What was repaired before a failure is still reported. */
static sk_outcome_t reconcile_and_report(const sk_stores_t *stores, apr_pool_t *pool,
                                         const sk_options_t *options, sk_exit_status_t *status)
{
    sk_reconciler_t reconciler = { .stores = stores, .full = options->full };
    apr_array_header_t *results = apr_array_make(pool, 16, sizeof(sk_reconciliation_t));
    SK_TRY(sk_reconcile_begin(&reconciler, pool, options->event_id));
    sk_outcome_t outcome = reconcile_each(&reconciler, results, status);
    sk_terminal_clear_progress();
    if (options->json)
        sk_report_json(pool, results, options->dry_run);
    else
        sk_report_table(results, options->dry_run, options->verbose);
    return outcome;
}

static sk_outcome_t run_on_record(const sk_stores_t *stores, apr_pool_t *pool,
                                  const sk_options_t *options, sk_exit_status_t *status)
{
    int64_t run_id;
    SK_TRY(sk_journal_begin_run(stores->mysql, pool, &run_id));
    sk_outcome_t outcome = reconcile_and_report(stores, pool, options, status);
    if (sk_mysql_is_lost(stores->mysql))
        return outcome;
    SK_TRY(sk_journal_end_run(stores->mysql, pool, run_id,
                              (int)(outcome == SK_OK ? *status : SK_EXIT_COULD_NOT_RUN)));
    return outcome;
}

sk_outcome_t sk_run(apr_pool_t *pool, const sk_config_t *config, const sk_options_t *options,
                    sk_exit_status_t *status)
{
    sk_mysql_t mysql;
    SK_TRY(sk_database_connect(pool, &config->mysql, config->mysql.timeout_ms, &mysql));
    SK_TRY(sk_schema_check(&mysql, pool));
    sk_stores_t stores = { .redis = sk_redis_make(pool, &config->redis),
                           .mysql = &mysql,
                           .actor = "reconciler",
                           .phone_country = config->phone_country,
                           .read_only = options->dry_run,
                           .carry_on = sk_terminal_show_progress };
    SK_TRY(sk_channels_load(&mysql, pool, &stores.channels));
    sk_outcome_t outcome = options->dry_run ? reconcile_and_report(&stores, pool, options, status)
                                            : run_on_record(&stores, pool, options, status);
    if (outcome != SK_OK && sk_redis_is_lost(stores.redis))
        return sk_fail(outcome, "Redis is unavailable: %s", sk_cause(outcome));
    return outcome;
}
