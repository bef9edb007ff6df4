/* Stored passwords. Any thread. Hashing takes 64 MiB and tens of milliseconds, so callers bound it.
 *
 * An imported password begins as md5(md5(password, fixed salt), user's salt). Old pages send the
 * inner hash, so that, and not the password, is what Argon2id protects for such an account. */
#pragma once

#include "base/outcome.h"

#include <stdbool.h>

#define SK_PASSWORD_HASH_SIZE 128
#define SK_MD5_DIGITS 32
#define SK_SALT_SIZE (64 + 1)

/* How the old shop joined a text and a salt s for MD5. */
typedef enum {
    SK_SALTING_NONE,   /* not imported */
    SK_SALTING_PICKED, /* s[0] s[2] text s[5] s[4] */
    SK_SALTING_PREFIX, /* s text */
    SK_SALTING_SUFFIX, /* text s */
    SK_SALTING_COUNT
} sk_salting_t;

typedef struct {
    sk_salting_t salting;
    char fixed_salt[SK_SALT_SIZE];
} sk_md5_scheme_t;

/* All zeros is the password of no account, which nothing matches. */
typedef struct {
    char hash[SK_PASSWORD_HASH_SIZE];
    char user_salt[SK_SALT_SIZE];
    sk_md5_scheme_t scheme;
} sk_password_t;

const char *sk_salting_name(sk_salting_t salting);

/* SK_SALTING_NONE for a name that is no other's. */
sk_salting_t sk_salting_named(const char *name);

/* SK_BAD_REQUEST, with a cause that starts with name, unless salting can use it. */
sk_outcome_t sk_salting_check(sk_salting_t salting, const char *name, const char *salt);

bool sk_password_is_md5(const sk_password_t *password);

/* Replaces the hash with that of text in Unicode's form NFC, and keeps the scheme. */
sk_outcome_t sk_password_set(sk_password_t *password, const char *text);

/* SK_BAD_LOGIN takes equally long whatever is stored. A match upgrades an MD5 hash in place. */
sk_outcome_t sk_password_verify(sk_password_t *password, const char *text);
