/* A request to the API, as its handler sees it. */
#pragma once

#include "flow/stores.h"
#include "model/buyer.h"
#include "model/json.h"
#include "model/params.h"

#include <httpd.h>

#define SK_BODY_MAX (16 * 1024)

typedef struct {
    request_rec *r;
    apr_pool_t *pool;
    const char *target; /* the part of the path that stands for {...} in the route */
    sk_params_t *params;
    json_object *reply;
    apr_pool_t *stores_pool;
    sk_stores_t stores;
} sk_request_t;

/* Gathers the parameters of the query and the body. */
sk_outcome_t sk_request_read_params(sk_request_t *request);

/* The body of the reply, for the handler to fill. */
json_object *sk_request_reply(sk_request_t *request);

/* These read required parameters. */
sk_outcome_t sk_request_event_id(const sk_request_t *request, int64_t *id);
sk_outcome_t sk_request_phone(const sk_request_t *request, sk_buyer_t *buyer);

/* The id in the path. */
sk_outcome_t sk_request_target_id(const sk_request_t *request, int64_t *id);

/* For a request that needs no MySQL. */
sk_redis_t *sk_request_redis(sk_request_t *request);

/* Connects request->stores, within the node's bound on MySQL connections. */
sk_outcome_t sk_request_open_stores(sk_request_t *request);

/* Gives them back, and reports an outage that outcome shows. */
void sk_request_close_stores(sk_request_t *request, sk_outcome_t outcome);
