#include "model/account.h"

#include <apr_strings.h>
#include <inttypes.h>
#include <sodium.h>
#include <stdio.h>
#include <string.h>

void sk_account_as_buyer(int64_t account_id, const char *phone, sk_buyer_t *buyer)
{
    char key[SK_BUYER_KEY_SIZE];
    snprintf(key, sizeof key, "account:%" PRId64, account_id);
    sk_buyer_set_identity(buyer, key);
    apr_cpystrn(buyer->phone, phone, sizeof buyer->phone);
}

sk_login_t sk_login_of_token(const char *token)
{
    sk_login_t login = { 0 };
    unsigned char hash[SK_TOKEN_DIGITS / 2];
    crypto_generichash(hash, sizeof hash, (const unsigned char *)token, strlen(token), NULL, 0);
    sodium_bin2hex(login.digest, sizeof login.digest, hash, sizeof hash);
    return login;
}
