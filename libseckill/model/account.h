/* A buyer's account, and a login to it. */
#pragma once

#include "model/buyer.h"
#include "model/password.h"
#include "base/random.h"

typedef struct {
    int64_t id; /* 0 for none */
    char phone[SK_PHONE_SIZE];
    int64_t password_version;
    sk_password_t password; /* its hash is empty if the account has none */
    bool is_verified;       /* whoever holds it has shown a code that was texted to the phone */
} sk_account_t;

typedef struct {
    int64_t account_id;
    char digest[SK_TOKEN_SIZE]; /* of the token, which only the browser keeps */
    char phone[SK_PHONE_SIZE];
    bool is_by_code; /* and so is the phone's owner's, which a password does not show */
} sk_login_t;

/* Orders belong to the account's id. The phone only says where to send their codes. */
void sk_account_as_buyer(int64_t account_id, const char *phone, sk_buyer_t *buyer);

/* The login that this token would name, with no account yet. */
sk_login_t sk_login_of_token(const char *token);
