#include "http/origin.h"

#include "http/embedding.h"

#include <apr_uri.h>

bool sk_origin_is_prefetch(const request_rec *r)
{
    static const char *const headers[] = { "Sec-Purpose", "Purpose", "X-Purpose", "X-Moz" };
    for (size_t i = 0; i < sizeof headers / sizeof *headers; i++) {
        const char *purpose = apr_table_get(r->headers_in, headers[i]);
        if (purpose && (ap_strcasestr(purpose, "prefetch") || ap_strcasestr(purpose, "preview") ||
                        ap_strcasestr(purpose, "prerender")))
            return true;
    }
    return false;
}

static bool names_this_host(const request_rec *r, const char *origin)
{
    const char *host = apr_table_get(r->headers_in, "Host");
    apr_uri_t uri;
    return host && apr_uri_parse(r->pool, origin, &uri) == APR_SUCCESS && uri.scheme &&
           uri.hostinfo && !uri.path && strcasecmp(uri.hostinfo, host) == 0;
}

/* Behind a proxy that rewrites Host, our own pages' Origin would look foreign. So Origin is only
 * compared for a browser that sends no Sec-Fetch-Site. */
static bool is_cross_site(const request_rec *r)
{
    const char *site = apr_table_get(r->headers_in, "Sec-Fetch-Site");
    if (site)
        return strcmp(site, "same-origin") != 0 && strcmp(site, "none") != 0;
    const char *origin = apr_table_get(r->headers_in, "Origin");
    return origin && !names_this_host(r, origin);
}

sk_outcome_t sk_origin_check(const request_rec *r)
{
    if (is_cross_site(r) && !sk_embedding_is_admitted(r))
        return sk_fail(SK_FORBIDDEN, "Another site may not make this request.");
    return SK_OK;
}

bool sk_origin_is_foreign_form(const request_rec *r)
{
    if (r->method_number != M_POST || !is_cross_site(r))
        return false;
    const char *site = apr_table_get(r->headers_in, "Sec-Fetch-Site");
    const char *accept = apr_table_get(r->headers_in, "Accept");
    return accept && strstr(accept, "text/html") == accept &&
           !(site && strcmp(site, "same-site") == 0);
}
