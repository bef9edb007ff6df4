#include "watch/exposition.h"

#include <apr_strings.h>
#include <stdarg.h>
#include <stdio.h>

sk_exposition_t sk_exposition_make(apr_pool_t *pool)
{
    return (sk_exposition_t){ pool, apr_array_make(pool, 512, sizeof(const char *)), NULL };
}

const char *sk_exposition_text(const sk_exposition_t *page)
{
    return apr_array_pstrcat(page->pool, page->lines, '\0');
}

void sk_expose_family(sk_exposition_t *page, const char *type, const char *name, const char *help)
{
    page->family = apr_pstrcat(page->pool, "seckill_", name, NULL);
    APR_ARRAY_PUSH(page->lines, const char *) = apr_psprintf(
        page->pool, "# HELP %s %s\n# TYPE %s %s\n", page->family, help, page->family, type);
}

void sk_expose_sample(sk_exposition_t *page, double value, const char *format, ...)
{
    char number[32];
    snprintf(number, sizeof number, "%.15g", value);
    va_list args;
    va_start(args, format);
    const char *labels = apr_pvsprintf(page->pool, format, args);
    va_end(args);
    APR_ARRAY_PUSH(page->lines, const char *) =
        apr_pstrcat(page->pool, page->family, labels, " ", number, "\n", NULL);
}

void sk_expose_gauge(sk_exposition_t *page, const char *name, double value, const char *help)
{
    sk_expose_family(page, "gauge", name, help);
    sk_expose_sample(page, value, "%s", "");
}
