#include "http/reply.h"

#include <apr_strings.h>
#include <http_protocol.h>
#include <util_filter.h>

static const char *stock_errors[SK_OUTCOME_COUNT];

static const char *describe(json_object *body, sk_outcome_t outcome, const char *message)
{
    sk_json_set_integer(body, "code", 1);
    sk_json_set_text(body, "reason", sk_outcome_reason(outcome));
    if (!json_object_object_get(body, "msg"))
        sk_json_set_text(body, "msg", message);
    return sk_json_text(body);
}

void sk_reply_prepare(apr_pool_t *pool)
{
    for (sk_outcome_t outcome = SK_OK; outcome < SK_OUTCOME_COUNT; outcome++)
        stock_errors[outcome] =
            describe(sk_json_object(pool), outcome, sk_outcome_message(outcome));
}

static const char *body_of(sk_request_t *request, sk_outcome_t outcome)
{
    if (outcome == SK_OK)
        return sk_json_text(sk_request_reply(request));
    const char *usual = sk_outcome_message(outcome);
    const char *message = outcome == SK_UNAVAILABLE ? usual : sk_cause(outcome);
    if (message == usual && !request->reply)
        return stock_errors[outcome];
    return describe(sk_request_reply(request), outcome, message);
}

static void set_headers(request_rec *r, sk_outcome_t outcome)
{
    r->status = sk_outcome_status(outcome);
    r->content_type = "application/json; charset=utf-8";
    apr_table_setn(r->headers_out, "Cache-Control", "no-store");
    apr_table_setn(r->headers_out, "X-Content-Type-Options", "nosniff");
    if (r->status == HTTP_ACCEPTED || r->status == HTTP_TOO_MANY_REQUESTS ||
        r->status == HTTP_SERVICE_UNAVAILABLE)
        apr_table_setn(r->headers_out, "Retry-After", "1");
}

void sk_reply_send(sk_request_t *request, sk_outcome_t outcome)
{
    request_rec *r = request->r;
    const char *body = body_of(request, outcome);
    set_headers(r, outcome);
    apr_bucket_alloc_t *buckets = r->connection->bucket_alloc;
    apr_bucket_brigade *brigade = apr_brigade_create(r->pool, buckets);
    APR_BRIGADE_INSERT_TAIL(brigade, apr_bucket_transient_create(body, strlen(body), buckets));
    APR_BRIGADE_INSERT_TAIL(brigade, apr_bucket_eos_create(buckets));
    ap_pass_brigade(r->output_filters, brigade);
}
