/* What a claim and an entry both go through before Redis is asked. */
#pragma once

#include "gate.h"
#include "http/request.h"

/* Identifies the buyer from memory, and checks their salt or path. */
sk_outcome_t sk_admission_check(sk_request_t *request, const sk_snapshot_t *snapshot,
                                sk_buyer_t *buyer);

/* ifPrice, ifCurrency and ifLogin. */
sk_outcome_t sk_admission_check_conditions(const sk_request_t *request, const sk_terms_t *terms);

/* Makes sure of the credential that is to own what the buyer gets. A visitor who has none is given
 * a token, which is otherwise "". */
sk_outcome_t sk_admission_choose_owner(sk_request_t *request, const sk_terms_t *terms,
                                       sk_buyer_t *buyer, char token[SK_TOKEN_SIZE]);

/* Sets such a token as a cookie, once the outcome is known, and with it whether the buyer owns. */
void sk_admission_give_token(sk_request_t *request, const char *token, sk_outcome_t outcome,
                             bool owns);
