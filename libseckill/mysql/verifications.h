/* The codes by which a person shows that a phone is theirs. */
#pragma once

#include "mysql/connection.h"

/* Puts the phone's code into the outbox, and gives it its full time and attempts again. */
sk_outcome_t sk_verifications_send(sk_mysql_t *mysql, apr_pool_t *pool, const char *phone);

/* SK_BAD_LOGIN unless it is the phone's code, in time. A wrong one uses up an attempt. */
sk_outcome_t sk_verifications_check(sk_mysql_t *mysql, apr_pool_t *pool, const char *phone,
                                    const char *code);

/* Removes the phone's code, and its message. */
sk_outcome_t sk_verifications_delete(sk_mysql_t *mysql, apr_pool_t *pool, const char *phone);
