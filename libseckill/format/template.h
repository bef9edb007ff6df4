/* Text with {names} in it, as operators write for messages and URLs. */
#pragma once

#include "base/outcome.h"

#include <apr_pools.h>

typedef enum {
    SK_TEMPLATE_PLAIN,
    SK_TEMPLATE_URL,  /* values are percent-encoded */
    SK_TEMPLATE_JSON, /* values are escaped for the inside of a JSON string */
} sk_template_syntax_t;

/* A list of these ends with a NULL name. */
typedef struct {
    const char *name;
    const char *value;
} sk_template_value_t;

/* Values are not searched for further names. Braces around anything else stay as they are. */
const char *sk_template_fill(apr_pool_t *pool, const char *text, sk_template_syntax_t syntax,
                             const sk_template_value_t *values);

/* SK_BAD_REQUEST if it has a {word} that is not in names, a list such as "{code} {desc}". */
sk_outcome_t sk_template_check(apr_pool_t *pool, const char *text, const char *names);
