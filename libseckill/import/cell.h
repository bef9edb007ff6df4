/* What the text in a cell of an imported table says about it. Every cell is UTF-8. */
#pragma once

#include <apr_pools.h>
#include <stdbool.h>

enum {
    SK_HAS_DIGIT = 1 << 0,
    SK_HAS_UPPER = 1 << 1,
    SK_HAS_LOWER = 1 << 2,
    SK_HAS_DASH = 1 << 3, /* or an underscore */
    SK_HAS_SYMBOL = 1 << 4,
    SK_HAS_SPACE = 1 << 5,
    SK_HAS_NON_ASCII = 1 << 6,
    SK_HAS_LETTER = SK_HAS_UPPER | SK_HAS_LOWER,
    SK_HAS_PROSE = SK_HAS_SPACE | SK_HAS_NON_ASCII,
};

/* The kinds of character in it, as SK_HAS_ bits. */
unsigned sk_cell_traits(const char *cell);

typedef enum {
    SK_NAMES_NOTHING,
    SK_MAY_NAME_CODES, /* "Serial no." may as well head a count of the rows */
    SK_NAMES_CODES,
} sk_naming_t;

/* How surely a header with this text stands above codes. */
sk_naming_t sk_cell_naming(apr_pool_t *pool, const char *cell);

/* Whether a header stands above something that a buyer needs beside the code, such as a PIN. */
bool sk_cell_names_secret(apr_pool_t *pool, const char *cell);

/* Whether a header stands above cells that tell if a code has been used. */
bool sk_cell_names_use(apr_pool_t *pool, const char *cell);

/* Whether a cell under such a header says that it has not been: nothing, "No", 0, "Active". */
bool sk_cell_means_unused(const char *cell);

/* A header without its case, width, spaces and punctuation, for comparing. */
const char *sk_cell_fold(apr_pool_t *pool, const char *cell);

/* Whether it stands for no value: nothing, a rule of dashes, "N/A", "Total". */
bool sk_cell_is_filler(const char *cell);

/* Why it cannot be the code that was meant, completing "<cell> ...", or NULL. */
const char *sk_cell_flaw(const char *cell);

/* In quotes, short and on one line, for a message. */
const char *sk_cell_quote(apr_pool_t *pool, const char *cell);
