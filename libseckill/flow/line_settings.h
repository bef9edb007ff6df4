/* The rules on an event's mode, waiting list, group and kind of buyer. */
#pragma once

#include "model/event.h"
#include "stores/stores.h"

/* Call in the transaction that changes the event, which has its row locked. It completes terms, and
 * makes or removes the event's draw. */
sk_outcome_t sk_line_settings_apply(const sk_stores_t *stores, apr_pool_t *pool,
                                    const sk_terms_t *before, sk_terms_t *terms);
