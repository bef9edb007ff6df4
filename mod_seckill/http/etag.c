#include "http/etag.h"

#include "http/reply.h"

#include <apr_strings.h>

/* ap_meets_conditions would miss a tag to which mod_deflate has added "-gzip". */
static bool client_has(const request_rec *r, const char *digest)
{
    const char *tags = apr_table_get(r->headers_in, "If-None-Match");
    return tags && (strcmp(tags, "*") == 0 || strstr(tags, digest));
}

static bool takes_gzip(const request_rec *r)
{
    return ap_find_list_item(r->pool, apr_table_get(r->headers_in, "Accept-Encoding"), "gzip");
}

void sk_etag_send(sk_request_t *request, const sk_document_t *document, const char *cache_control)
{
    request_rec *r = request->r;
    bool is_gzipped = document->gzipped_size && takes_gzip(r);
    const char *tag =
        apr_pstrcat(r->pool, "\"", document->digest, is_gzipped ? "-gzip\"" : "\"", NULL);
    apr_table_setn(r->headers_out, "ETag", tag);
    apr_table_setn(r->headers_out, "Cache-Control", cache_control);
    if (document->gzipped_size)
        apr_table_mergen(r->headers_out, "Vary", "Accept-Encoding");
    if (client_has(r, document->digest)) {
        r->status = HTTP_NOT_MODIFIED;
        sk_reply_send_bytes(request, SK_JSON_TYPE, "", 0);
    } else if (is_gzipped) {
        apr_table_setn(r->headers_out, "Content-Encoding", "gzip");
        sk_reply_send_bytes(request, SK_JSON_TYPE, document->gzipped, document->gzipped_size);
    } else {
        sk_reply_send_bytes(request, SK_JSON_TYPE, document->text, document->size);
    }
}
