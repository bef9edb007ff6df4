/* Reads the codes in a file as people save them. Time and memory are linear in its size. */
#pragma once

#include "base/outcome.h"
#include "base/span.h"

#include <apr_tables.h>

typedef struct {
    const char **codes; /* valid, distinct, and in the file's order */
    int *lines;         /* of each code */
    size_t count;       /* at least 1 */
    const char *encoding;
    const char *column; /* its letters */
    const char *header; /* its name, or "" */
    apr_array_header_t *warnings;
} sk_code_file_t;

/* charset is a name of iconv's, or "" to guess. column is a name, a letter or a number, or "" to
 * find it. The result lives in pool.
 * All or nothing: SK_BAD_REQUEST naming the lines at fault, or SK_TOO_LARGE past SK_STOCK_MAX. */
sk_outcome_t sk_code_file_read(apr_pool_t *pool, sk_span_t bytes, const char *charset,
                               const char *column, sk_code_file_t *file);
