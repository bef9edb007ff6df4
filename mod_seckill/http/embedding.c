#include "http/embedding.h"

#include "config.h"

#include <apr_strings.h>

#define ADMITTED_NOTE "seckill-allowed-origin"

static bool header_is(const request_rec *r, const char *name, const char *value)
{
    const char *sent = apr_table_get(r->headers_in, name);
    return sent && strcmp(sent, value) == 0;
}

void sk_embedding_name_ancestors(request_rec *r)
{
    if (!sk_config.allowed_origins || !r->uri)
        return;
    if (strcmp(r->uri, "/") == 0 || strcmp(r->uri, "/index.html") == 0)
        apr_table_setn(r->subprocess_env, "seckill_ancestors",
                       apr_array_pstrcat(r->pool, sk_config.allowed_origins, ' '));
}

static bool answer_preflight(request_rec *r)
{
    if (r->method_number != M_OPTIONS ||
        !apr_table_get(r->headers_in, "Access-Control-Request-Method"))
        return false;
    apr_table_setn(r->err_headers_out, "Access-Control-Allow-Methods", "GET, POST");
    apr_table_setn(r->err_headers_out, "Access-Control-Allow-Headers",
                   "Authorization, Content-Type, If-None-Match");
    apr_table_setn(r->err_headers_out, "Access-Control-Max-Age", "7200");
    return true;
}

bool sk_embedding_admit(request_rec *r)
{
    if (!sk_config.allowed_origins)
        return false;
    /* Also without an Origin, or a cache would give this reply to the shop, which cannot read it.
     */
    apr_table_mergen(r->err_headers_out, "Vary", "Origin");
    const char *origin = apr_table_get(r->headers_in, "Origin");
    if (!origin || !ap_array_str_contains(sk_config.allowed_origins, origin))
        return false;
    apr_table_setn(r->notes, ADMITTED_NOTE, origin);
    apr_table_setn(r->err_headers_out, "Access-Control-Allow-Origin", origin);
    apr_table_setn(r->err_headers_out, "Access-Control-Allow-Credentials", "true");
    apr_table_setn(r->err_headers_out, "Access-Control-Expose-Headers",
                   "Date, ETag, Retry-After, WWW-Authenticate");
    return answer_preflight(r);
}

bool sk_embedding_is_admitted(const request_rec *r)
{
    return sk_config.allowed_origins && apr_table_get(r->notes, ADMITTED_NOTE);
}

/* A framed page's calls look like any of our own, so it adds a header. A browser that sends no
 * Sec-Fetch-Site gets no such cookie: its forged requests could not be told from its real ones. */
bool sk_embedding_needs_partition(const request_rec *r)
{
    if (!sk_config.allowed_origins)
        return false;
    if (sk_embedding_is_admitted(r))
        return header_is(r, "Sec-Fetch-Site", "cross-site");
    return header_is(r, "Sec-Fetch-Site", "same-origin") && header_is(r, "Seckill-Framed", "1");
}

/* An advertisement in the shop's page shares the shop's partition, so its requests come with the
 * buyer's cookies. Only a followed link may use them, as under SameSite=Lax. */
bool sk_embedding_distrusts_cookies(const request_rec *r)
{
    if (!sk_config.allowed_origins || !header_is(r, "Sec-Fetch-Site", "cross-site"))
        return false;
    bool is_link = r->method_number == M_GET && header_is(r, "Sec-Fetch-Dest", "document");
    return !is_link && !sk_embedding_is_admitted(r);
}
