/* A request's way from the gate into its child's batch, and back. Any request thread. */
#pragma once

#include "gate.h"

/* snapshot is the event as the gate found it. SK_OK means that the buyer has this order, which may
 * be somebody else's to see. A passing obstacle, such as a reopening, is waited out. */
sk_outcome_t sk_ask(const sk_ask_t *ask, sk_snapshot_t *snapshot, sk_order_t *order);

/* The same for the kinds of ask that are about an entry. */
sk_outcome_t sk_ask_for_entry(const sk_ask_t *ask, sk_snapshot_t *snapshot, sk_entry_t *entry);
