/* What Redis lately said about logins: whose each is, or that it is nobody's. Any thread, with no
 * lock. It may be behind, and so serves only to refuse. */
#pragma once

#include "model/account.h"

#include <stdatomic.h>

#define SK_LOGIN_SETS 65536
#define SK_LOGINS_PER_SET 4

typedef struct {
    _Atomic int64_t account_id;
    _Atomic int64_t expires_at_ms;
    _Atomic uint64_t seal; /* of the digest and the two above, so a torn entry matches nothing */
} sk_cached_login_t;

typedef struct {
    sk_cached_login_t sets[SK_LOGIN_SETS][SK_LOGINS_PER_SET];
} sk_logins_t;

/* Sets the account id, but not the phone, from the login's digest. False if it is not cached. */
bool sk_logins_recall(sk_logins_t *logins, sk_login_t *login);

void sk_logins_remember(sk_logins_t *logins, const sk_login_t *login, int64_t for_ms);
