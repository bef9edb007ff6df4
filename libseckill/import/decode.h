/* Turns a text file, as people save them, into UTF-8. */
#pragma once

#include "base/outcome.h"
#include "base/span.h"
#include "format/params.h"

#include <apr_pools.h>

typedef struct {
    sk_span_t text; /* without a byte order mark; in pool, or a part of the file */
    const char *encoding;
} sk_decoded_t;

/* The charset that a sender names: by the parameter charset, or else in content_type, which may be
 * NULL. "" if there is none. */
sk_outcome_t sk_decode_choose_charset(apr_pool_t *pool, const sk_params_t *params,
                                      const char *content_type, const char **charset);

/* By the file's byte order mark, or else by charset. With neither, the text is the file itself and
 * encoding is NULL. Text that is converted has a terminator, and any may still hold NUL.
 * SK_BAD_REQUEST for an unknown charset, or naming the first line that is not of it. */
sk_outcome_t sk_decode_declared(apr_pool_t *pool, sk_span_t file, const char *charset,
                                sk_decoded_t *decoded);

/* The same, but with neither it guesses, and the text is valid UTF-8 without NUL. SK_BAD_REQUEST,
 * saying what to do, for a workbook or anything else that is not plain text. */
sk_outcome_t sk_decode(apr_pool_t *pool, sk_span_t file, const char *charset,
                       sk_decoded_t *decoded);
