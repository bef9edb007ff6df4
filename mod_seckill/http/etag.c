#include "http/etag.h"

#include "http/reply.h"

#include <apr_strings.h>
#include <sodium.h>

#define DIGEST_BYTES 16
#define DIGEST_SIZE (2 * DIGEST_BYTES + 1)

static void digest_body(const char *body, size_t size, char digest[DIGEST_SIZE])
{
    unsigned char bytes[DIGEST_BYTES];
    crypto_generichash(bytes, sizeof bytes, (const unsigned char *)body, size, NULL, 0);
    sodium_bin2hex(digest, DIGEST_SIZE, bytes, sizeof bytes);
}

/* ap_meets_conditions would miss a tag to which mod_deflate has added "-gzip". */
static bool client_has(const request_rec *r, const char *digest)
{
    const char *tags = apr_table_get(r->headers_in, "If-None-Match");
    return tags && (strcmp(tags, "*") == 0 || strstr(tags, digest));
}

void sk_etag_send_reply(sk_request_t *request)
{
    request_rec *r = request->r;
    const char *body = sk_json_text(sk_request_reply(request));
    size_t size = strlen(body);
    char digest[DIGEST_SIZE];
    digest_body(body, size, digest);
    apr_table_setn(r->headers_out, "ETag", apr_pstrcat(r->pool, "\"", digest, "\"", NULL));
    apr_table_setn(r->headers_out, "Cache-Control", "public, max-age=0, must-revalidate");
    if (client_has(r, digest))
        r->status = HTTP_NOT_MODIFIED;
    sk_reply_send_bytes(request, SK_JSON_TYPE, body, r->status == HTTP_NOT_MODIFIED ? 0 : size);
}
