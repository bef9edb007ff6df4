/* A multipart/form-data body (RFC 7578) with one file in it. */
#pragma once

#include "format/params.h"
#include "base/span.h"

typedef struct {
    sk_span_t content;
    const char *type; /* its Content-Type; "" or NULL without one */
} sk_upload_t;

/* A parameter of a header such as `form-data; name="file"`, or NULL. */
const char *sk_header_parameter(apr_pool_t *pool, const char *header, const char *name);

/* The file is the part with a filename, or the one named "file" or "codes", and stays where it is
 * in body. The other fields are added to params. A failure is SK_BAD_REQUEST. */
sk_outcome_t sk_multipart_read(apr_pool_t *pool, const char *content_type, sk_span_t body,
                               sk_params_t *params, sk_upload_t *file);
