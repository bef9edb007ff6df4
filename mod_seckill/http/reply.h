/* Sends a handler's outcome. */
#pragma once

#include "http/request.h"

/* Once, before any request: the crowd's refusals are then sent without building any JSON. */
void sk_reply_prepare(apr_pool_t *pool);

/* The request's reply for SK_OK; else the contract's error, with any fields that the reply has. */
void sk_reply_send(sk_request_t *request, sk_outcome_t outcome);
