#include "base/currency.h"

#include "base/warnings.h"

#include "currencies.h"

#include <apr_strings.h>
#include <stdlib.h>
#include <string.h>

#define USUAL_DIGITS 2

static int compare(const void *code, const void *currency)
{
    return strcmp(code, ((const sk_currency_t *)currency)->code);
}

static const sk_currency_t *find(const char *code)
{
    return bsearch(code, sk_currencies, sizeof sk_currencies / sizeof *sk_currencies,
                   sizeof *sk_currencies, compare);
}

void sk_currency_check(const char *currency, apr_array_header_t *warnings)
{
    if (*currency && !find(currency))
        sk_warn(warnings, "unknown_currency currency",
                "%s is not a currency of ISO 4217, so it is shown with two decimals, and "
                "a payment service may not know it.%s",
                currency, strcmp(currency, "RMB") == 0 ? " The yuan is CNY." : "");
}

const char *sk_currency_major_units(apr_pool_t *pool, int64_t minor_units, const char *currency)
{
    const sk_currency_t *known = find(currency);
    int digits = known ? known->digits : USUAL_DIGITS;
    const char *text = apr_psprintf(pool, "%0*" APR_INT64_T_FMT, digits + 1, minor_units);
    int whole = (int)strlen(text) - digits;
    return digits ? apr_psprintf(pool, "%.*s.%s", whole, text, text + whole) : text;
}
