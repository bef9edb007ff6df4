#include "flow/accounts.h"

#include "mysql/accounts.h"
#include "mysql/audit.h"
#include "redis/tokens.h"

#include <apr_strings.h>
#include <string.h>

typedef struct {
    sk_mysql_t *mysql;
    apr_pool_t *pool;
    sk_account_t *account;
} registration_t;

static sk_outcome_t store_registration(void *baton)
{
    const registration_t *registration = baton;
    SK_TRY(sk_accounts_create(registration->mysql, registration->pool, registration->account));
    return sk_verifications_delete(registration->mysql, registration->pool,
                                   registration->account->phone);
}

sk_outcome_t sk_account_register(const sk_stores_t *stores, apr_pool_t *pool, sk_account_t *account)
{
    return sk_mysql_transact(stores->mysql, store_registration,
                             &(registration_t){ stores->mysql, pool, account });
}

typedef struct {
    const sk_stores_t *stores;
    apr_pool_t *pool;
    const char *phone;
    const sk_password_t *password;
    sk_account_t *account;
    apr_array_header_t *handed_over; /* the ids of those accounts */
} opening_t;

static sk_outcome_t create_verified(const opening_t *opening)
{
    sk_account_t *account = opening->account;
    *account = (sk_account_t){ .is_verified = true };
    apr_cpystrn(account->phone, opening->phone, sizeof account->phone);
    if (opening->password)
        account->password = *opening->password;
    return sk_accounts_create(opening->stores->mysql, opening->pool, account);
}

static sk_outcome_t hand_over(const opening_t *opening, sk_account_t *account,
                              const sk_password_t *password)
{
    sk_password_t none = { .scheme = account->password.scheme };
    APR_ARRAY_PUSH(opening->handed_over, int64_t) = account->id;
    SK_TRY(sk_tokens_revoke_others(opening->stores->redis, opening->pool, account->id, NULL));
    return sk_accounts_hand_over(opening->stores->mysql, opening->pool, account,
                                 password ? password : &none);
}

static sk_outcome_t open_accounts(void *baton)
{
    const opening_t *opening = baton;
    apr_array_header_t *accounts;
    SK_TRY(sk_accounts_load_all(opening->stores->mysql, opening->pool, opening->phone, &accounts));
    sk_account_t *each = (sk_account_t *)accounts->elts;
    if (!each[0].id)
        return create_verified(opening);
    for (int i = 0; i < accounts->nelts; i++) {
        const sk_password_t *password = i == 0 ? opening->password : NULL;
        if (password || !each[i].is_verified)
            SK_TRY(hand_over(opening, &each[i], password));
    }
    *opening->account = each[0];
    return SK_OK;
}

/* Logins are revoked before and after the commit, as in sk_account_change_password. */
sk_outcome_t sk_account_open_by_code(const sk_stores_t *stores, apr_pool_t *pool,
                                     const sk_guess_t *guess, const sk_password_t *password,
                                     sk_account_t *account)
{
    apr_array_header_t *ids = apr_array_make(pool, 1, sizeof(int64_t));
    opening_t opening = { stores, pool, guess->phone, password, account, ids };
    SK_TRY(sk_verifications_use(stores->mysql, pool, guess, open_accounts, &opening));
    for (int i = 0; i < ids->nelts; i++)
        SK_TRY(sk_tokens_revoke_others(stores->redis, pool, APR_ARRAY_IDX(ids, i, int64_t), NULL));
    return SK_OK;
}

/* The login is granted before MySQL is read again, and a password change revokes logins after it
 * has committed. However the two interleave, one of them sees the other. */
sk_outcome_t sk_account_log_in(const sk_stores_t *stores, apr_pool_t *pool,
                               const sk_account_t *account, sk_login_t *login, int64_t lifetime_ms)
{
    login->account_id = account->id;
    memcpy(login->phone, account->phone, sizeof login->phone);
    SK_TRY(sk_tokens_grant(stores->redis, pool, login, lifetime_ms));
    sk_account_t stored;
    SK_TRY(sk_accounts_load(stores->mysql, pool, account->phone, &stored));
    if (stored.id != account->id || stored.password_version != account->password_version) {
        SK_TRY(sk_tokens_revoke(stores->redis, pool, login));
        return SK_BAD_LOGIN;
    }
    return sk_password_is_md5(&stored.password) ? sk_accounts_rehash(stores->mysql, pool, account)
                                                : SK_OK;
}

/* If logins were revoked only afterwards and Redis failed then, the password would be changed and a
 * thief still logged in. The second revocation ends the logins made in between. */
sk_outcome_t sk_account_change_password(const sk_stores_t *stores, apr_pool_t *pool,
                                        const sk_account_t *account, const sk_login_t *kept)
{
    SK_TRY(sk_tokens_revoke_others(stores->redis, pool, account->id, kept));
    SK_TRY(sk_accounts_change_password(stores->mysql, pool, account));
    return sk_tokens_revoke_others(stores->redis, pool, account->id, kept);
}

typedef struct {
    const sk_stores_t *stores;
    apr_pool_t *pool;
    const sk_user_list_t *list;
    int64_t added;
} import_t;

static sk_outcome_t store_users(void *baton)
{
    import_t *import = baton;
    sk_mysql_t *mysql = import->stores->mysql;
    SK_TRY(sk_accounts_import(mysql, import->pool, import->list, &import->added));
    sk_audit_entry_t entry = { 0, import->stores->actor, "import_accounts", 0,
                               sk_json_object(import->pool) };
    sk_json_set_integer(entry.detail, "added", import->added);
    sk_json_set_integer(entry.detail, "known", import->list->users->nelts - import->added);
    return sk_audit_note(mysql, import->pool, &entry);
}

sk_outcome_t sk_account_import(const sk_stores_t *stores, apr_pool_t *pool,
                               const sk_user_list_t *list, int64_t *added)
{
    import_t import = { stores, pool, list, 0 };
    SK_TRY(sk_mysql_transact(stores->mysql, store_users, &import));
    *added = import.added;
    return SK_OK;
}
