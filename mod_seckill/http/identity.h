/* Who is asking. */
#pragma once

#include "http/request.h"
#include "model/event.h"

/* The buyer as an event of this kind knows them: by the parameter phone and the visitor's token, by
 * their account, or by Apache's user. A phone's buyer who has no token has no owner.
 *
 * Unless fresh, a login that this node has seen lately will do: enough to be refused, but not to
 * claim or to see an order. */
sk_outcome_t sk_identify(sk_request_t *request, const sk_terms_t *terms, bool fresh,
                         sk_buyer_t *buyer);

#define SK_IDENTITIES_MAX 3

/* Every buyer who the caller is, with only their owners filled in for certain.
 * SK_LOGIN_REQUIRED if there is none. */
sk_outcome_t sk_identify_all(sk_request_t *request, sk_buyer_t buyers[SK_IDENTITIES_MAX],
                             int *count);
