/* An entry: one buyer's place in the line of one event. Redis decides its changes, each of which is
 * a new version, and it is queued until MySQL has the last. */
#pragma once

#include "base/outcome.h"
#include "base/random.h"
#include "model/buyer.h"

#include <stdbool.h>

#define SK_POSITION_SIZE (25 + 1) /* parts/line.lua has its twin */

typedef enum {
    SK_ENTRY_ENTERED, /* how one that waits for its lot is shown; never stored */
    SK_ENTRY_WAITING,
    SK_ENTRY_GRANTED,
    SK_ENTRY_LEFT,
    SK_ENTRY_LOST,
} sk_entry_state_t;

typedef struct {
    char id[SK_TOKEN_SIZE]; /* "" where there is no entry */
    int64_t event_id;
    sk_buyer_t buyer;
    sk_entry_state_t state;
    int64_t version;
    int64_t arrival; /* orders the line behind the lot; 0 for a place by lot */
    int64_t entered_at_ms;
    bool is_queued; /* only Redis knows these two */
    int64_t place;  /* from 1; 0 if it has none */
} sk_entry_t;

const char *sk_entry_state_name(sk_entry_state_t state);
bool sk_entry_state_parse(const char *name, sk_entry_state_t *state);

/* Whether it is in the line, or in the list for a lot. */
bool sk_entry_is_open(const sk_entry_t *entry);

/* Text by which the line is sorted. It is "" for a place by lot while seed is "". */
void sk_entry_position(const sk_entry_t *entry, const char *seed, char position[SK_POSITION_SIZE]);

/* What asker is told of this entry: with SK_OK, that it is theirs. */
sk_outcome_t sk_entry_disclose(const sk_entry_t *entry, const sk_buyer_t *asker);
