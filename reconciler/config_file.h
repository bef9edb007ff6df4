/* The syntax of the configuration file: "name = value" lines, blank lines and "#" comment lines.
 * Spaces around a name or a value are dropped, and so is one pair of quotes around a value. A "#"
 * in a value is text, as in a password; after a space it could be a comment, so it needs quotes. */
#pragma once

#include "base/outcome.h"

#include <apr_pools.h>

typedef struct {
    int number;
    const char *name;
    const char *value;
} sk_config_line_t;

typedef sk_outcome_t sk_config_visit_t(void *baton, const sk_config_line_t *line);

/* Visits each setting, whose strings live in pool. A failure, also one of visit, is SK_BAD_REQUEST
 * with the file and the line before its cause. */
sk_outcome_t sk_config_file_read(apr_pool_t *pool, const char *path, sk_config_visit_t *visit,
                                 void *baton);
