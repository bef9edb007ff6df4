/* The hidden path into a guarded event: its expiry, and a signature over that, the event, the buyer
 * and the buyer's credential. Any node can check it, and nothing is stored. */
#pragma once

#include "model/buyer.h"
#include "model/event.h"

#define SK_HIDDEN_PATH_SIZE (44 + 1)

void sk_hidden_path_make(const sk_terms_t *terms, const sk_buyer_t *buyer, int64_t expires_ms,
                         char path[SK_HIDDEN_PATH_SIZE]);

/* path may be NULL. */
bool sk_hidden_path_is_valid(const char *path, const sk_terms_t *terms, const sk_buyer_t *buyer,
                             int64_t now_ms);
