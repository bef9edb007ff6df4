/* A request's body. */
#pragma once

#include "base/outcome.h"

#include <httpd.h>
#include <stdbool.h>

typedef struct {
    char *bytes; /* with a terminator after them */
    size_t size;
} sk_body_t;

/* SK_TOO_LARGE, naming the limit, as soon as it is plain that the body exceeds max_size. */
sk_outcome_t sk_body_read(request_rec *r, size_t max_size, const char *limit_name, sk_body_t *body);

bool sk_body_has_type(const request_rec *r, const char *media_type);
