#include "model/hidden_path.h"

#include "base/text.h"

#include <apr_strings.h>
#include <inttypes.h>
#include <sodium.h>
#include <stdlib.h>

#define EXPIRY_DIGITS 12
#define SIGNATURE_BYTES 16

_Static_assert(SK_HIDDEN_PATH_SIZE == EXPIRY_DIGITS + 2 * SIGNATURE_BYTES + 1,
               "a path is these, in hex");

/* Spaces part the signed fields, and a buyer's key may contain one. It comes last, so that two
 * different buyers never give the same message. */
void sk_hidden_path_make(const sk_terms_t *terms, const sk_buyer_t *buyer, int64_t expires_ms,
                         char path[SK_HIDDEN_PATH_SIZE])
{
    char message[64 + SK_OWNER_SIZE + SK_BUYER_KEY_SIZE];
    int size = snprintf(message, sizeof message, "%" PRId64 " %" PRId64 " %s %s", terms->id,
                        expires_ms, buyer->owner, buyer->key);
    unsigned char signature[SIGNATURE_BYTES];
    crypto_generichash(signature, sizeof signature, (const unsigned char *)message, (size_t)size,
                       (const unsigned char *)terms->secret, SK_TOKEN_DIGITS);
    snprintf(path, SK_HIDDEN_PATH_SIZE, "%0*" PRIx64, EXPIRY_DIGITS, (uint64_t)expires_ms);
    sodium_bin2hex(path + EXPIRY_DIGITS, SK_HIDDEN_PATH_SIZE - EXPIRY_DIGITS, signature,
                   sizeof signature);
}

bool sk_hidden_path_is_valid(const char *path, const sk_terms_t *terms, const sk_buyer_t *buyer,
                             int64_t now_ms)
{
    if (!path || !terms->secret[0] || !sk_text_is_hex(path, SK_HIDDEN_PATH_SIZE - 1))
        return false;
    char expiry[EXPIRY_DIGITS + 1], right[SK_HIDDEN_PATH_SIZE];
    apr_cpystrn(expiry, path, sizeof expiry);
    int64_t expires_ms = strtoll(expiry, NULL, 16);
    sk_hidden_path_make(terms, buyer, expires_ms, right);
    return sodium_memcmp(path, right, SK_HIDDEN_PATH_SIZE) == 0 && now_ms < expires_ms;
}
