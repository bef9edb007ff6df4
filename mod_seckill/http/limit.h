/* Rate limits, as a request meets them. Past one, the reply says when to come back. */
#pragma once

#include "http/request.h"
#include "redis/limits.h"

/* Counts one use by this buyer, on any node. */
sk_outcome_t sk_limit_buyer(sk_request_t *request, sk_limit_kind_t kind, const char *buyer_key);
