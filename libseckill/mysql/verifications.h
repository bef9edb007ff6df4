/* The codes by which a person shows that a phone is theirs. */
#pragma once

#include "mysql/connection.h"

/* Puts the phone's code into the outbox, and gives it its full time and attempts again. */
sk_outcome_t sk_verifications_send(sk_mysql_t *mysql, apr_pool_t *pool, const char *phone);

typedef struct {
    const char *phone;
    const char *code; /* as it was typed */
    /* A secret of the client's, or "". If the reply is lost, the same request may show the code
     * again, while somebody who has only read the text may not. */
    const char *request;
} sk_guess_t;

/* SK_BAD_LOGIN unless it is the phone's code, in time. A wrong one uses up an attempt. */
sk_outcome_t sk_verifications_check(sk_mysql_t *mysql, apr_pool_t *pool, const sk_guess_t *guess);

/* The same, but a right code is used up, in one transaction with work. */
sk_outcome_t sk_verifications_use(sk_mysql_t *mysql, apr_pool_t *pool, const sk_guess_t *guess,
                                  sk_outcome_t (*work)(void *baton), void *baton);

/* Removes the phone's code, and its message. */
sk_outcome_t sk_verifications_delete(sk_mysql_t *mysql, apr_pool_t *pool, const char *phone);
