/* An old shop's list of users: JSON Lines, or CSV with a header, with phone, hash and salt. */
#pragma once

#include "model/password.h"
#include "model/phone.h"

#include <apr_tables.h>

typedef struct {
    char phone[SK_PHONE_SIZE];
    char hash[SK_MD5_DIGITS + 1];
    const char *salt;
} sk_legacy_user_t;

typedef struct {
    sk_md5_scheme_t scheme;
    int phone_country;
    apr_array_header_t *users; /* of sk_legacy_user_t */
} sk_user_list_t;

/* Makes roster->users in pool, by the roster's other fields. text has a terminator after its size.
 * A failure is SK_BAD_REQUEST with a cause that names the row. */
sk_outcome_t sk_user_list_read(sk_user_list_t *list, apr_pool_t *pool, const char *text,
                               size_t size);
