#include "base/warnings.h"

#include <apr_strings.h>
#include <stdio.h>

#define WARNING_SIZE 512

apr_array_header_t *sk_warnings_make(apr_pool_t *pool)
{
    return apr_array_make(pool, 4, sizeof(const char *));
}

/* Not apr_pvsprintf, which misreads %zu. */
void sk_warn(apr_array_header_t *warnings, const char *format, ...)
{
    char text[WARNING_SIZE];
    va_list args;
    va_start(args, format);
    vsnprintf(text, sizeof text, format, args);
    va_end(args);
    APR_ARRAY_PUSH(warnings, const char *) = apr_pstrdup(warnings->pool, text);
}
