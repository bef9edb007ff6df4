/* What a run prints. jobs is an array of sk_event_job_t. */
#pragma once

#include <apr_tables.h>
#include <stdbool.h>

/* Unless verbose, only the events that differed, and so nothing at all when none did. */
void sk_report_table(const apr_array_header_t *jobs, bool dry_run, bool verbose);

void sk_report_json(apr_pool_t *pool, const apr_array_header_t *jobs, bool dry_run);
