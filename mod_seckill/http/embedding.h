/* What SeckillAllowOrigin opens to a shop's own site: framing the buyer's page, and calling the
 * buyers' routes from its scripts. Without the directive, each of these does nothing. */
#pragma once

#include <httpd.h>
#include <stdbool.h>

#define SK_ALLOWED_ORIGINS_MAX 32

/* For a request for the buyer's page, tells seckill-pages.conf who may frame it. */
void sk_embedding_name_ancestors(request_rec *r);

/* For a request to a buyers' route. If its Origin is allowed, that may read the reply, be it
 * Apache's own refusal. Returns whether it is a preflight, which needs only a 204 now. */
bool sk_embedding_admit(request_rec *r);

/* Whether sk_embedding_admit has found an allowed origin. */
bool sk_embedding_is_admitted(const request_rec *r);

/* Whether the browser is on an allowed site, where it would refuse a SameSite=Lax cookie. */
bool sk_embedding_needs_partition(const request_rec *r);

/* Whether the request may carry cookies that SameSite=Lax would have kept from it. */
bool sk_embedding_distrusts_cookies(const request_rec *r);
