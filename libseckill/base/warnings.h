/* Doubts that do not stop a request: an array of sk_warning_t. */
#pragma once

#include "base/json.h"

#include <apr_tables.h>

typedef struct {
    const char *text; /* for a person, in English */
    json_object *detail;
} sk_warning_t;

apr_array_header_t *sk_warnings_make(apr_pool_t *pool);

/* base/detail.h describes the signature. */
void sk_warn(apr_array_header_t *warnings, const char *signature, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* Sets `warnings` and, in the same order, `warningDetails`. */
void sk_warnings_describe(const apr_array_header_t *warnings, json_object *reply);
