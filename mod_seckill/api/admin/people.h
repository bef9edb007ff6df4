/* How an operator names a person. */
#pragma once

#include "http/request.h"

/* Reads the parameter phone, or else buyer. The person has a key, and a phone only if they were
 * named by it. */
sk_outcome_t sk_people_read(const sk_request_t *request, sk_buyer_t *person);
