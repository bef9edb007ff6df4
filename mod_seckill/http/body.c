#include "http/body.h"

#include <apr_strings.h>
#include <http_protocol.h>

#define UNKNOWN_SIZE_GUESS 4096

static sk_outcome_t refuse_size(const char *limit_name)
{
    return sk_fail(SK_TOO_LARGE, "The body is over this route's limit of %s.", limit_name);
}

sk_outcome_t sk_body_read(request_rec *r, size_t max_size, const char *limit_name, sk_body_t *body)
{
    *body = (sk_body_t){ "", 0 };
    int status = ap_setup_client_block(r, REQUEST_CHUNKED_DECHUNK);
    if (status == HTTP_REQUEST_ENTITY_TOO_LARGE || r->remaining > (apr_off_t)max_size)
        return refuse_size(limit_name);
    if (status != OK)
        return sk_fail(SK_BAD_REQUEST, "The body's length or encoding is malformed.");
    /* HTTP/2 may send a body with neither a length nor chunks. */
    if (!ap_should_client_block(r) && r->proto_num < HTTP_VERSION(2, 0))
        return SK_OK;

    size_t capacity = r->remaining > 0 ? (size_t)r->remaining + 1 : UNKNOWN_SIZE_GUESS;
    body->bytes = apr_palloc(r->pool, capacity);
    r->read_chunked = 1;
    for (long got;
         (got = ap_get_client_block(r, body->bytes + body->size, capacity - body->size));) {
        if (got < 0)
            return sk_fail(SK_BAD_REQUEST, "The body was cut short or is malformed.");
        body->size += (size_t)got;
        if (body->size > max_size)
            return refuse_size(limit_name);
        if (body->size == capacity)
            body->bytes = memcpy(apr_palloc(r->pool, capacity *= 2), body->bytes, body->size);
    }
    body->bytes[body->size] = '\0';
    return SK_OK;
}

bool sk_body_has_type(const request_rec *r, const char *media_type)
{
    const char *type = apr_table_get(r->headers_in, "Content-Type");
    size_t size = strlen(media_type);
    return type && strncasecmp(type, media_type, size) == 0 && strchr("; \t", type[size]);
}
