#include "report.h"

#include "base/json.h"
#include "reconcile.h"

#include <inttypes.h>
#include <stdio.h>

#define CELL " %9" PRId64

static void print_notes(const sk_event_job_t *job, bool dry_run)
{
    const sk_reconciliation_t *result = &job->result;
    const sk_findings_t *found = &result->findings;
    if (found->adopted)
        printf("  %s %" PRId64 " codes.", dry_run ? "Would adopt" : "Adopted", found->adopted);
    if (found->expired)
        printf("  %s %" PRId64 " unpaid orders.", dry_run ? "Would expire" : "Expired",
               found->expired);
    if (found->rebuilt[0])
        printf("  %s: %s.", dry_run ? "Would rebuild" : "Rebuilt", found->rebuilt);
    if (job->line.drew)
        printf("  %s the lot.", dry_run ? "Would draw" : "Drew");
    if (job->line.granted)
        printf("  %s %" PRId64 " units to the line.", dry_run ? "Would grant" : "Granted",
               job->line.granted);
    if (!sk_findings_any(found) && !job->differs)
        fputs(result->was_full ? "  Every unit agrees." : "  The counts agree.", stdout);
    if (job->stage == SK_JOB_LEFT)
        fputs("  Its check is left to another run.", stdout);
}

static void print_row(const sk_event_job_t *job, bool dry_run)
{
    const sk_reconciliation_t *result = &job->result;
    const sk_findings_t *found = &result->findings;
    printf("%9" PRId64 CELL CELL CELL CELL CELL CELL CELL, result->event_id, result->stock,
           result->redis_count, result->db_count, found->completed, found->refunded,
           found->restored, found->conflicts);
    print_notes(job, dry_run);
    putchar('\n');
}

void sk_report_table(const apr_array_header_t *jobs, bool dry_run, bool verbose)
{
    bool any_row = false, any_finding = false, any_conflict = false;
    for (int i = 0; i < jobs->nelts; i++) {
        const sk_event_job_t *job = &APR_ARRAY_IDX(jobs, i, sk_event_job_t);
        const sk_reconciliation_t *result = &job->result;
        bool has_news = sk_findings_any(&result->findings) || job->line.drew || job->line.granted;
        if (!verbose && !job->differs && !has_news)
            continue;
        if (!any_row)
            puts("    event     stock  in Redis  in MySQL completed  refunded  restored conflicts");
        print_row(job, dry_run);
        any_row = true;
        any_finding |= has_news;
        any_conflict |= result->findings.conflicts > 0;
    }
    if (verbose && !any_row)
        puts("There are no events.");
    if (any_finding && dry_run)
        puts("This was a dry run: nothing was changed.");
    if (any_conflict)
        puts("A conflict is a shown code on which the stores disagree. It stays off sale, and the\n"
             "table repairs in MySQL names it.");
}

static void describe(json_object *object, const sk_event_job_t *job)
{
    const sk_reconciliation_t *result = &job->result;
    const sk_findings_t *found = &result->findings;
    sk_json_set_integer(object, "id", result->event_id);
    sk_json_set_integer(object, "stock", result->stock);
    sk_reconciliation_describe(result, object);
    sk_json_set_integer(object, "adopted", found->adopted);
    if (found->expired)
        sk_json_set_integer(object, "expired", found->expired);
    if (job->line.drew)
        sk_json_set_boolean(object, "drew", true);
    if (job->line.granted)
        sk_json_set_integer(object, "granted", job->line.granted);
    if (found->rebuilt[0])
        sk_json_set_text(object, "rebuilt", found->rebuilt);
    if (job->stage == SK_JOB_LEFT)
        sk_json_set_boolean(object, "leftToAnotherRun", true);
}

void sk_report_json(apr_pool_t *pool, const apr_array_header_t *jobs, bool dry_run)
{
    json_object *report = sk_json_object(pool);
    json_object *events = sk_json_add_array(report, "events");
    for (int i = 0; i < jobs->nelts; i++)
        describe(sk_json_append_object(events), &APR_ARRAY_IDX(jobs, i, sk_event_job_t));
    if (dry_run)
        sk_json_set_boolean(report, "dryRun", true);
    puts(sk_json_text(report));
}
