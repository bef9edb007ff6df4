/* Only the column of codes is imported. This warns where another says that the code alone is of no
 * use to a buyer: it has a PIN, or has been used. */
#pragma once

#include "import/column.h"

typedef struct sk_side_columns sk_side_columns_t;

sk_side_columns_t *sk_side_columns_find(apr_pool_t *pool, const sk_column_t *codes);

/* For each row whose code is taken. */
void sk_side_columns_read(sk_side_columns_t *sides, const sk_row_t *row);

void sk_side_columns_warn(const sk_side_columns_t *sides, apr_array_header_t *warnings);
