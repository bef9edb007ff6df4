/* The login that a request's cookie names. */
#pragma once

#include "http/request.h"
#include "model/account.h"

/* SK_LOGIN_REQUIRED without one. Unless fresh, it may have ended in the last minute and may lack
 * its phone, which will do for a refusal and for nothing else. */
sk_outcome_t sk_login_find(sk_request_t *request, bool fresh, sk_login_t *login);

/* Whether sk_login_find, unless fresh, would need no round trip. */
bool sk_login_is_remembered(sk_request_t *request);

/* Of the cookies that may name a login, joined. NULL without any. Takes no round trip. */
const char *sk_login_digests(const sk_request_t *request);

/* For an account whose password or code was right. The token is always a new one. */
sk_outcome_t sk_login_begin(sk_request_t *request, const sk_account_t *account, bool is_by_code,
                            sk_login_t *login);

/* Succeeds without a login too. */
sk_outcome_t sk_login_end(sk_request_t *request);
