/* Reads UTF-8 text as rows of cells, in constant memory. A plain list is a table of one column. */
#pragma once

#include "base/outcome.h"
#include "base/span.h"

#include <apr_pools.h>

#define SK_ROW_SIZE_MAX (64 * 1024)
#define SK_HEAD_ROWS_MAX 64

typedef struct {
    int line;           /* on which it begins, from 1 */
    int width;          /* up to its last cell that is not empty; 0 after the last row */
    int cell_count;     /* with the empty cells after that */
    const char **cells; /* without blanks around them, or what marks them as text: '007, ="007" */
} sk_row_t;

/* The first rows, from which a table's form is judged. */
typedef struct {
    char separator;
    int count;
    sk_row_t rows[SK_HEAD_ROWS_MAX];
} sk_head_t;

typedef struct sk_table sk_table_t;

/* Finds the separator: a tab, semicolon, comma or bar. The head lives in pool. */
sk_outcome_t sk_table_read_head(apr_pool_t *pool, sk_span_t text, sk_head_t *head);

/* The rows that have as many cells as this one. */
int sk_head_count_alike(const sk_head_t *head, const sk_row_t *row);

sk_table_t *sk_table_open(apr_pool_t *pool, sk_span_t text, char separator);

/* From the next row on, this column keeps its apostrophes, and any blanks within its quotes. */
void sk_table_keep_exact(sk_table_t *table, int column);

/* The next row that is not empty. It lasts until the next call. */
sk_outcome_t sk_table_next(sk_table_t *table, sk_row_t *row);

/* "" for a column that the row does not reach. */
const char *sk_row_cell(const sk_row_t *row, int column);
