/* One run over the events. */
#pragma once

#include "config.h"
#include "options.h"

typedef enum {
    SK_EXIT_AGREED,
    SK_EXIT_DIFFERENCES_REMAIN,
    SK_EXIT_COULD_NOT_RUN,
} sk_exit_status_t;

/* An event that fails is reported and sets *status. The others are still reconciled. */
sk_outcome_t sk_run(apr_pool_t *pool, const sk_config_t *config, const sk_options_t *options,
                    sk_exit_status_t *status);
