/* Changes to accounts and their logins. None of these hashes a password. */
#pragma once

#include "stores/stores.h"
#include "model/account.h"
#include "import/users.h"
#include "mysql/verifications.h"

/* Creates the account, and uses up its phone's verification code. */
sk_outcome_t sk_account_register(const sk_stores_t *stores, apr_pool_t *pool,
                                 sk_account_t *account);

/* Uses up the code, and yields the account of its phone, which is made if need be. A password, if
 * not NULL, becomes the account's and ends all its logins.
 *
 * Anybody may have registered an account that is not verified. So that they keep nothing, it loses
 * its password and its logins here. */
sk_outcome_t sk_account_open_by_code(const sk_stores_t *stores, apr_pool_t *pool,
                                     const sk_guess_t *guess, const sk_password_t *password,
                                     sk_account_t *account);

/* Makes login one of this account, whose password was verified, and stores an upgraded hash.
 * SK_BAD_LOGIN if the password has changed, or the account has gone, since it was loaded. */
sk_outcome_t sk_account_log_in(const sk_stores_t *stores, apr_pool_t *pool,
                               const sk_account_t *account, sk_login_t *login, int64_t lifetime_ms);

/* Stores the account's new hash, and ends all its logins but one. */
sk_outcome_t sk_account_change_password(const sk_stores_t *stores, apr_pool_t *pool,
                                        const sk_account_t *account, const sk_login_t *kept);

/* All or nothing, and audited. Safe to repeat: a phone that has an account keeps it. */
sk_outcome_t sk_account_import(const sk_stores_t *stores, apr_pool_t *pool,
                               const sk_user_list_t *list, int64_t *added);
