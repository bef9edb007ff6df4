/* The gate answers from shared memory, with no lock and no I/O. Any thread.
 *
 * Memory that is outdated, or an event that awaits a rebuild, is SK_UNAVAILABLE. For the first
 * SK_PATIENCE_MS of such trouble the request waits instead, so a quick rebuild fails no buyer. */
#pragma once

#include "shm/node.h"

#define SK_PATIENCE_MS 1500
#define SK_PATIENCE_STEP_MS 10

typedef struct {
    sk_board_head_t head;
    sk_listing_t listing;
    int64_t now_ms; /* on Redis's clock */
} sk_snapshot_t;

/* SK_NO_EVENT if there is none; SK_ENDED if it is closed, and only MySQL knows it. The snapshot of
 * a closed event serves sk_gate_refusal, and has the buyer's kind if it has a mark. text may be
 * NULL. */
sk_outcome_t sk_gate_find(int64_t event_id, sk_snapshot_t *snapshot, sk_event_text_t *text);

/* The ids of the events, ascending, as an array of int64_t. Unless with_ended, those that have
 * ended are left out. An event that awaits a rebuild stays in the list if its terms are known. Read
 * the listed events with sk_board_find: sk_gate_find would wait for that one, and then fail. */
sk_outcome_t sk_gate_list(apr_pool_t *pool, bool with_ended, apr_array_header_t **ids,
                          int64_t *now_ms);

/* As sk_gate_find, but never waits. */
sk_outcome_t sk_gate_glance(int64_t event_id, sk_snapshot_t *snapshot);

/* Why a new buyer cannot claim, as far as this node knows, or SK_OK. */
sk_outcome_t sk_gate_state(const sk_snapshot_t *snapshot);

/* Never false for a winner whom this node has answered, or has seen in the event's log. */
bool sk_gate_may_have_won(const sk_snapshot_t *snapshot, const sk_buyer_t *buyer);

/* The refusal that this buyer may be given from memory: the event has a mark, and the buyer is no
 * winner. SK_OK if Redis must be asked. */
sk_outcome_t sk_gate_refusal(const sk_snapshot_t *snapshot, const sk_buyer_t *buyer);

/* Whether claims can be taken for events in general. */
bool sk_gate_is_open(void);
