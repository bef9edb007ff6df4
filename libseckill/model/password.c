#include "model/password.h"

#include "base/text.h"

#include <apr_lib.h>
#include <apr_md5.h>
#include <sodium.h>
#include <stdlib.h>
#include <string.h>
#include <uninorm.h>

#define MD5_SIZE (SK_MD5_DIGITS + 1)
#define PICKED_SALT_SIZE_MIN 6

_Static_assert(SK_PASSWORD_HASH_SIZE == crypto_pwhash_argon2id_STRBYTES, "libsodium fills it");

static const char *const salting_names[SK_SALTING_COUNT] = {
    [SK_SALTING_NONE] = "none",
    [SK_SALTING_PICKED] = "picked",
    [SK_SALTING_PREFIX] = "prefix",
    [SK_SALTING_SUFFIX] = "suffix",
};

const char *sk_salting_name(sk_salting_t salting)
{
    return salting_names[salting];
}

sk_salting_t sk_salting_named(const char *name)
{
    for (sk_salting_t salting = 0; salting < SK_SALTING_COUNT; salting++)
        if (strcmp(name, salting_names[salting]) == 0)
            return salting;
    return SK_SALTING_NONE;
}

sk_outcome_t sk_salting_check(sk_salting_t salting, const char *name, const char *salt)
{
    size_t size = 0, min_size = salting == SK_SALTING_PICKED ? PICKED_SALT_SIZE_MIN : 0;
    while (apr_isascii(salt[size]) && apr_isprint(salt[size]))
        size++;
    if (salt[size] || size < min_size || size >= SK_SALT_SIZE)
        return sk_fail(SK_BAD_REQUEST, "%s must be %zu to %d printable ASCII characters.", name,
                       min_size, SK_SALT_SIZE - 1);
    return SK_OK;
}

static void add(apr_md5_ctx_t *md5, const char *text)
{
    apr_md5_update(md5, text, strlen(text));
}

static const char *salted_md5(sk_salting_t salting, const char *salt, const char *text,
                              char hex[MD5_SIZE])
{
    const char head[] = { salt[0], salt[2], '\0' }, tail[] = { salt[5], salt[4], '\0' };
    unsigned char digest[APR_MD5_DIGESTSIZE];
    apr_md5_ctx_t md5;
    apr_md5_init(&md5);
    add(&md5, salting == SK_SALTING_PICKED ? head : salting == SK_SALTING_PREFIX ? salt : "");
    add(&md5, text);
    add(&md5, salting == SK_SALTING_PICKED ? tail : salting == SK_SALTING_SUFFIX ? salt : "");
    apr_md5_final(digest, &md5);
    return sodium_bin2hex(hex, MD5_SIZE, digest, sizeof digest);
}

static const char *secret_of_plain(const sk_md5_scheme_t *scheme, const char *text,
                                   char inner[MD5_SIZE])
{
    if (scheme->salting == SK_SALTING_NONE)
        return text;
    return salted_md5(scheme->salting, scheme->fixed_salt, text, inner);
}

static bool may_be_inner_hash(const char *text)
{
    return sk_text_is_hex(text, SK_MD5_DIGITS);
}

static sk_outcome_t refuse_for_memory(void)
{
    return sk_fail(SK_UNAVAILABLE, "There is no memory to hash a password.");
}

/* For free(), or NULL without memory. */
static char *normalised(uninorm_t form, const char *text)
{
    size_t size;
    return (char *)u8_normalize(form, (const uint8_t *)text, strlen(text) + 1, NULL, &size);
}

static sk_outcome_t store(sk_password_t *password, const char *secret)
{
    password->user_salt[0] = '\0';
    if (crypto_pwhash_argon2id_str(password->hash, secret, strlen(secret),
                                   crypto_pwhash_argon2id_OPSLIMIT_INTERACTIVE,
                                   crypto_pwhash_argon2id_MEMLIMIT_INTERACTIVE) != 0)
        return refuse_for_memory();
    return SK_OK;
}

bool sk_password_is_md5(const sk_password_t *password)
{
    return sk_text_is_hex(password->hash, SK_MD5_DIGITS);
}

sk_outcome_t sk_password_set(sk_password_t *password, const char *text)
{
    if (may_be_inner_hash(text))
        return store(password, text);
    char inner[MD5_SIZE], *composed = normalised(UNINORM_NFC, text);
    if (!composed)
        return refuse_for_memory();
    sk_outcome_t outcome = store(password, secret_of_plain(&password->scheme, composed, inner));
    free(composed);
    return outcome;
}

static bool matches_md5(const sk_password_t *password, const char *secret)
{
    char outer[MD5_SIZE];
    salted_md5(password->scheme.salting, password->user_salt, secret, outer);
    return sodium_memcmp(outer, password->hash, MD5_SIZE) == 0;
}

/* Each way through costs one Argon2id hash, so the time tells nothing of the account. */
static sk_outcome_t try_secret(sk_password_t *password, const char *secret)
{
    if (password->hash[0] == '$')
        return crypto_pwhash_argon2id_str_verify(password->hash, secret, strlen(secret)) == 0
                   ? SK_OK
                   : SK_BAD_LOGIN;
    sk_password_t upgraded = *password;
    SK_TRY(store(&upgraded, secret));
    if (!matches_md5(password, secret))
        return SK_BAD_LOGIN;
    *password = upgraded;
    return SK_OK;
}

static sk_outcome_t try_plain(sk_password_t *password, const char *text)
{
    char inner[MD5_SIZE];
    return try_secret(password, secret_of_plain(&password->scheme, text, inner));
}

/* Release 1.0.0 and old shops hashed what the keyboard sent, which may have been any of these. */
static sk_outcome_t try_each_form(sk_password_t *password, const char *typed, const char *composed,
                                  const char *decomposed)
{
    sk_outcome_t outcome = try_plain(password, composed);
    if (outcome == SK_BAD_LOGIN && strcmp(decomposed, composed) != 0)
        outcome = try_plain(password, decomposed);
    if (outcome == SK_BAD_LOGIN && strcmp(typed, composed) != 0 && strcmp(typed, decomposed) != 0)
        outcome = try_plain(password, typed);
    return outcome;
}

/* A password of 32 hex digits looks like an inner hash, so such a text is tried as both. */
sk_outcome_t sk_password_verify(sk_password_t *password, const char *text)
{
    sk_outcome_t outcome = may_be_inner_hash(text) ? try_secret(password, text) : SK_BAD_LOGIN;
    if (outcome != SK_BAD_LOGIN)
        return outcome;
    char *composed = normalised(UNINORM_NFC, text), *decomposed = normalised(UNINORM_NFD, text);
    outcome = composed && decomposed ? try_each_form(password, text, composed, decomposed)
                                     : refuse_for_memory();
    free(composed);
    free(decomposed);
    return outcome;
}
