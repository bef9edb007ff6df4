#include "format/multipart.h"

#include <apr_escape.h>
#include <apr_strings.h>

#define PARTS_MAX 16
#define BOUNDARY_SIZE_MAX 70
#define HEADERS_SIZE_MAX 4096
#define FIELD_SIZE_MAX 1024

typedef struct {
    apr_pool_t *pool;
    sk_params_t *params;
    sk_upload_t *file;
} form_t;

static sk_outcome_t refuse(const char *flaw)
{
    return sk_fail(SK_BAD_REQUEST, "The multipart body %s.", flaw);
}

/* Moves *at past a value, with or without quotes, and returns it. */
static const char *take_value(apr_pool_t *pool, const char **at)
{
    bool is_quoted = **at == '"';
    const char *start = *at + is_quoted;
    size_t size = strcspn(start, is_quoted ? "\"" : "; \t");
    *at = start + size;
    return apr_pstrmemdup(pool, start, size);
}

const char *sk_header_parameter(apr_pool_t *pool, const char *header, const char *name)
{
    for (const char *at = header; (at = strchr(at, ';'));) {
        const char *key = at + strspn(at, "; \t");
        size_t size = strcspn(key, "=;");
        at = key + size + (key[size] == '=');
        const char *value = take_value(pool, &at);
        if (size == strlen(name) && strncasecmp(key, name, size) == 0)
            return value;
    }
    return NULL;
}

static const char *header_in(apr_pool_t *pool, sk_span_t headers, const char *name)
{
    while (headers.size > 0) {
        sk_span_t line = sk_span_take_line(&headers);
        if (line.size >= strlen(name) && strncasecmp(line.bytes, name, strlen(name)) == 0)
            return apr_pstrmemdup(pool, line.bytes, line.size);
    }
    return "";
}

static sk_outcome_t add_field(const form_t *form, const char *name, sk_span_t value)
{
    if (value.size > FIELD_SIZE_MAX || memchr(value.bytes, '\0', value.size))
        return refuse("has a field that is not a short text. Send the codes as the field \"file\"");
    const char *text = apr_pstrmemdup(form->pool, value.bytes, value.size);
    const char *pair = apr_pstrcat(form->pool, apr_pescape_urlencoded(form->pool, name), "=",
                                   apr_pescape_urlencoded(form->pool, text), NULL);
    return sk_params_add_form(form->params, pair, strlen(pair));
}

/* A browser sends an empty part for a file input or a text box that was left alone. */
static sk_outcome_t add_file(const form_t *form, sk_span_t headers, sk_span_t content)
{
    if (content.size == 0)
        return SK_OK;
    if (form->file->content.size > 0)
        return refuse("has more than one file. Send them one at a time");
    *form->file = (sk_upload_t){ content, header_in(form->pool, headers, "Content-Type:") };
    return SK_OK;
}

static sk_outcome_t add_part(const form_t *form, sk_span_t part)
{
    sk_span_t headers;
    if (!sk_span_take_until(&part, SK_SPAN("\r\n\r\n"), &headers) ||
        headers.size > HEADERS_SIZE_MAX)
        return refuse("has a part whose headers are malformed");
    const char *disposition = header_in(form->pool, headers, "Content-Disposition:");
    const char *name = sk_header_parameter(form->pool, disposition, "name");
    if (!name)
        return refuse("has a part without a name");
    bool is_file = sk_header_parameter(form->pool, disposition, "filename") ||
                   strcmp(name, "file") == 0 || strcmp(name, "codes") == 0;
    return is_file ? add_file(form, headers, part) : add_field(form, name, part);
}

static sk_outcome_t add_parts(const form_t *form, sk_span_t body, sk_span_t delimiter)
{
    sk_span_t part;
    /* At the very start, a delimiter needs no line end before it. */
    if (!sk_span_take(&body, sk_span_after(delimiter, strlen("\r\n"))) &&
        !sk_span_take_until(&body, delimiter, &part))
        return refuse("does not have the boundary that Content-Type gives");
    for (int count = 0; !sk_span_starts_with(body, SK_SPAN("--")); count++) {
        if (count == PARTS_MAX)
            return refuse("is over the limit of 16 parts");
        if (!sk_span_take_until(&body, delimiter, &part))
            return refuse("was cut short");
        SK_TRY(add_part(form, part));
    }
    return SK_OK;
}

sk_outcome_t sk_multipart_read(apr_pool_t *pool, const char *content_type, sk_span_t body,
                               sk_params_t *params, sk_upload_t *file)
{
    const char *boundary = sk_header_parameter(pool, content_type, "boundary");
    if (!boundary || !*boundary || strlen(boundary) > BOUNDARY_SIZE_MAX)
        return refuse("needs a boundary of 1 to 70 characters in Content-Type");
    *file = (sk_upload_t){ SK_SPAN(""), "" };
    form_t form = { pool, params, file };
    return add_parts(&form, body, sk_span_of(apr_pstrcat(pool, "\r\n--", boundary, NULL)));
}
