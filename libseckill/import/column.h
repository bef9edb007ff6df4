/* Where in a table the codes are. Whatever is guessed and not read from a header is warned of. */
#pragma once

#include "import/table.h"

#include <apr_tables.h>

typedef struct {
    int index;             /* from 0 */
    int first_line;        /* the lines before it are titles and headers */
    int width;             /* a row with more cells has a separator too many */
    const char *header;    /* the column's name, or "" */
    const sk_row_t *names; /* the header's whole row in the head, or NULL */
} sk_column_t;

/* wanted is a column's name, letter or number, or "" to find it. head has at least one row. */
sk_outcome_t sk_column_find(apr_pool_t *pool, const sk_head_t *head, const char *wanted,
                            apr_array_header_t *warnings, sk_column_t *found);

/* As a spreadsheet shows it: A for 0, AA for 26. */
const char *sk_column_letters(apr_pool_t *pool, int column);
