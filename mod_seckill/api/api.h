/* The routes' handlers. Each fills the request's reply, or returns why not. */
#pragma once

#include "http/request.h"

/* events.c */
sk_outcome_t sk_api_events(sk_request_t *request);
sk_outcome_t sk_api_event(sk_request_t *request);

/* claims.c */
sk_outcome_t sk_api_seckill(sk_request_t *request);
sk_outcome_t sk_api_result(sk_request_t *request);
sk_outcome_t sk_api_coupon(sk_request_t *request);

/* health.c */
sk_outcome_t sk_api_health(sk_request_t *request);

/* setevent.c */
sk_outcome_t sk_api_setevent(sk_request_t *request);

/* status.c */
sk_outcome_t sk_api_admin_events(sk_request_t *request);
sk_outcome_t sk_api_admin_event(sk_request_t *request);
