/* An old shop's list of users: JSON Lines, or a table with a header, with phone, hash and salt. */
#pragma once

#include "base/span.h"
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

/* Makes list->users in pool, by the list's scheme and country. file has a terminator after its
 * size, and charset may be "". A failure is SK_BAD_REQUEST with a cause that names the row. */
sk_outcome_t sk_user_list_read(sk_user_list_t *list, apr_pool_t *pool, sk_span_t file,
                               const char *charset);
