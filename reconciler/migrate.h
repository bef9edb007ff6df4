/* The migrate command. */
#pragma once

#include "config.h"

/* Applies the migrations that the database lacks, and reports on standard output. */
sk_outcome_t sk_migrate_run(apr_pool_t *pool, const sk_config_t *config);
