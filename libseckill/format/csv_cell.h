/* A cell of a CSV file that a spreadsheet will open. */
#pragma once

#include <apr_pools.h>

/* The text in quotes. If a spreadsheet would run it as a formula, or turn it into a number, a date
 * or a truth value, an apostrophe goes before it. So it does before an apostrophe, which makes the
 * rule reversible. */
const char *sk_csv_cell(apr_pool_t *pool, const char *text);

/* The reverse, for a cell that has been taken out of its quotes. Any other apostrophe stays. */
const char *sk_csv_cell_unguard(const char *text);
