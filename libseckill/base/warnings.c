#include "base/warnings.h"

#include "base/detail.h"

#include <apr_strings.h>
#include <stdio.h>

#define WARNING_SIZE 512

apr_array_header_t *sk_warnings_make(apr_pool_t *pool)
{
    return apr_array_make(pool, 4, sizeof(sk_warning_t));
}

/* Not apr_pvsprintf, which misreads %zu. */
void sk_warn(apr_array_header_t *warnings, const char *signature, const char *format, ...)
{
    char text[WARNING_SIZE];
    va_list args;
    va_start(args, format);
    vsnprintf(text, sizeof text, format, args);
    va_end(args);
    va_start(args, format);
    json_object *detail = sk_json_own(warnings->pool, sk_detail_make(signature, format, args));
    va_end(args);
    APR_ARRAY_PUSH(warnings, sk_warning_t) =
        (sk_warning_t){ apr_pstrdup(warnings->pool, text), detail };
}

void sk_warnings_describe(const apr_array_header_t *warnings, json_object *reply)
{
    json_object *texts = sk_json_add_array(reply, "warnings");
    json_object *details = sk_json_add_array(reply, "warningDetails");
    for (int i = 0; i < warnings->nelts; i++) {
        const sk_warning_t *warning = &APR_ARRAY_IDX(warnings, i, sk_warning_t);
        sk_json_append_text(texts, warning->text);
        json_object_array_add(details, json_object_get(warning->detail));
    }
}
