/* Turns a text file, as people save them, into UTF-8. */
#pragma once

#include "base/outcome.h"
#include "base/span.h"

#include <apr_pools.h>

typedef struct {
    sk_span_t text; /* without NUL or a byte order mark; in pool, or a part of the file */
    const char *encoding;
} sk_decoded_t;

/* SK_BAD_REQUEST, saying what to do, for a workbook or anything else that is not plain text. */
sk_outcome_t sk_decode(apr_pool_t *pool, sk_span_t file, sk_decoded_t *decoded);
