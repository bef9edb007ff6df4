/* A currency is named by its three letters in ISO 4217, such as CNY. The table of them is the
 * pages' own, web/shared/currencies.js. */
#pragma once

#include <apr_tables.h>
#include <stdint.h>

#define SK_CURRENCY_SIZE (3 + 1)

/* Warns if ISO 4217 lacks this code, unless it is "". */
void sk_currency_check(const char *currency, apr_array_header_t *warnings);

/* 49990 CNY as "499.90", and 500 JPY as "500". minor_units is not negative. */
const char *sk_currency_major_units(apr_pool_t *pool, int64_t minor_units, const char *currency);
