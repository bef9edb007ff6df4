/* The ids of the closed events, whose orders only MySQL knows. Without it, a request for any
 * unknown id would have to ask MySQL. It also notes those whose winners are all in the filter.
 * Any thread; no locks. */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

#define SK_CLOSED_PLACES (1 << 18)

typedef struct {
    _Atomic bool overflowed;
    _Atomic int64_t ids[SK_CLOSED_PLACES];
    _Atomic uint64_t notes[SK_CLOSED_PLACES];
} sk_closed_t;

void sk_closed_add(sk_closed_t *closed, int64_t event_id);

/* Once the table has overflowed, any id may be closed. */
bool sk_closed_may_contain(const sk_closed_t *closed, int64_t event_id);

/* Notes that in this epoch the filter has all of the event's winners, known by this kind of key. */
void sk_closed_note_filtered(sk_closed_t *closed, int64_t event_id, uint64_t filter_epoch,
                             int64_t buyer_kind);
void sk_closed_drop_note(sk_closed_t *closed, int64_t event_id);

/* Whether there is such a note for this epoch. Only then is buyer_kind filled in. */
bool sk_closed_is_filtered(const sk_closed_t *closed, int64_t event_id, uint64_t filter_epoch,
                           int64_t *buyer_kind);
