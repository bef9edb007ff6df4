/* The command line. */
#pragma once

#include "base/outcome.h"

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    SK_TASK_HELP,
    SK_TASK_VERSION,
    SK_TASK_MIGRATE,
    SK_TASK_RECONCILE,
} sk_task_t;

typedef struct {
    sk_task_t task;
    const char *config_path;
    int64_t event_id; /* 0 for all */
    bool dry_run;
    bool full;
    bool json;
    bool verbose;
} sk_options_t;

extern const char sk_options_help[];

/* A failure is SK_BAD_REQUEST with a cause. */
sk_outcome_t sk_options_parse(int argc, char **argv, sk_options_t *options);
