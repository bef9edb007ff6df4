/* Rate limits, as a request meets them. Past one, the outcome is SK_RATE_LIMITED and the reply says
 * when to come back. */
#pragma once

#include "http/request.h"
#include "redis/limits.h"

/* Counts one request from the client's address. Each node counts by itself, in shared memory. */
sk_outcome_t sk_address_limit(sk_request_t *request);

/* The same for a step of a claim, whose parameters have been read. A winner who clicks again passes
 * even over the limit, because many clients would show the refusal as "you lost". */
sk_outcome_t sk_address_limit_claim(sk_request_t *request);

/* Counts one use by this buyer, on any node. */
sk_outcome_t sk_limit_buyer(sk_request_t *request, sk_limit_kind_t kind, const char *buyer_key);

/* For a use that was counted, and then refused for another reason. */
sk_outcome_t sk_limit_give_back(sk_request_t *request, sk_limit_kind_t kind, const char *buyer_key);
