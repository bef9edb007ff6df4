/* The command line. */
#pragma once

#include "model/outcome.h"

typedef enum {
    SK_COMMAND_HELP,
    SK_COMMAND_MIGRATE,
} sk_command_t;

typedef struct {
    sk_command_t command;
    const char *config_path;
} sk_options_t;

extern const char sk_options_help[];

/* A failure is SK_BAD_REQUEST with a cause. */
sk_outcome_t sk_options_parse(int argc, char **argv, sk_options_t *options);
