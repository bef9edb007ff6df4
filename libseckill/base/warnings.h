/* Doubts that do not stop a request: an array of const char *, each a message for a person. */
#pragma once

#include <apr_tables.h>

apr_array_header_t *sk_warnings_make(apr_pool_t *pool);

void sk_warn(apr_array_header_t *warnings, const char *format, ...)
    __attribute__((format(printf, 2, 3)));
