/* The rate limit for a client's address. Each node counts by itself, in shared memory. */
#pragma once

#include "http/request.h"

/* Counts one request, unless it is SK_RATE_LIMITED. */
sk_outcome_t sk_address_limit(sk_request_t *request);

/* The same for a step of a claim, whose parameters have been read. A winner passes: many clients
 * show any refusal as a loss. */
sk_outcome_t sk_address_limit_claim(sk_request_t *request);
