#include "format/template.h"

#include "base/json.h"

#include <apr_lib.h>
#include <apr_strings.h>
#include <apr_tables.h>
#include <string.h>

/* The size of the {word} at text, or 0. */
static size_t placeholder_size(const char *text)
{
    size_t size = 1;
    while (*text == '{' && apr_isalpha(text[size]))
        size++;
    return size > 1 && text[size] == '}' ? size + 1 : 0;
}

/* APR's escapers write a space as + or leave & alone, which is right in only part of a URL. */
static const char *percent_encode(apr_pool_t *pool, const char *value)
{
    char *encoded = apr_palloc(pool, 3 * strlen(value) + 1), *end = encoded;
    for (const unsigned char *byte = (const unsigned char *)value; *byte; byte++)
        if (*byte < 0x80 && (apr_isalnum(*byte) || strchr("-._~", *byte)))
            *end++ = (char)*byte;
        else
            end += apr_snprintf(end, sizeof "%00", "%%%02X", *byte);
    *end = '\0';
    return encoded;
}

static const char *encode(apr_pool_t *pool, const char *value, sk_template_syntax_t syntax)
{
    if (syntax != SK_TEMPLATE_JSON)
        return syntax == SK_TEMPLATE_URL ? percent_encode(pool, value) : value;
    const char *quoted = sk_json_text(sk_json_own(pool, json_object_new_string(value)));
    return apr_pstrmemdup(pool, quoted + 1, strlen(quoted) - 2);
}

static const char *find_value(const sk_template_value_t *values, const char *placeholder,
                              size_t size)
{
    for (; size && values->name; values++)
        if (strlen(values->name) == size - 2 && !strncmp(values->name, placeholder + 1, size - 2))
            return values->value;
    return NULL;
}

const char *sk_template_fill(apr_pool_t *pool, const char *text, sk_template_syntax_t syntax,
                             const sk_template_value_t *values)
{
    apr_array_header_t *pieces = apr_array_make(pool, 8, sizeof(const char *));
    while (*text) {
        size_t size = placeholder_size(text);
        const char *value = find_value(values, text, size);
        size = value ? size : 1 + strcspn(text + 1, "{");
        APR_ARRAY_PUSH(pieces, const char *) =
            value ? encode(pool, value, syntax) : apr_pstrmemdup(pool, text, size);
        text += size;
    }
    return apr_array_pstrcat(pool, pieces, '\0');
}

sk_outcome_t sk_template_check(apr_pool_t *pool, const char *text, const char *names)
{
    for (; *text; text++) {
        const char *placeholder = apr_pstrmemdup(pool, text, placeholder_size(text));
        if (!strstr(names, placeholder))
            return sk_fail(SK_BAD_REQUEST, "%s is not known here. Use: %s", placeholder, names);
    }
    return SK_OK;
}
