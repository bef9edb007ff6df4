#include "shm/closed.h"

#include <stddef.h>

#define PROBES_MAX 64
/* A note has the filter's epoch and the buyer's kind in one word, so that it is read whole. The
 * epoch is stored plus one, as 0 means no note. */
#define BUYER_KINDS_MAX 256

static size_t place_of(int64_t event_id, int probe)
{
    const uint64_t golden_ratio = 0x9e3779b97f4a7c15;
    return (((uint64_t)event_id * golden_ratio >> 40) + (uint64_t)probe) % SK_CLOSED_PLACES;
}

void sk_closed_add(sk_closed_t *closed, int64_t event_id)
{
    for (int probe = 0; probe < PROBES_MAX; probe++) {
        int64_t found = 0;
        if (atomic_compare_exchange_strong(&closed->ids[place_of(event_id, probe)], &found,
                                           event_id) ||
            found == event_id)
            return;
    }
    closed->overflowed = true;
}

/* The event's place, or the empty one where the search ends, or -1. */
static ptrdiff_t seek(const sk_closed_t *closed, int64_t event_id, bool *is_there)
{
    for (int probe = 0; probe < PROBES_MAX; probe++) {
        size_t place = place_of(event_id, probe);
        int64_t found = closed->ids[place];
        *is_there = found != 0 && found == event_id;
        if (found == 0 || *is_there)
            return (ptrdiff_t)place;
    }
    return -1;
}

bool sk_closed_may_contain(const sk_closed_t *closed, int64_t event_id)
{
    bool is_there;
    return seek(closed, event_id, &is_there) < 0 ? closed->overflowed : is_there;
}

static void write_note(sk_closed_t *closed, int64_t event_id, uint64_t note)
{
    bool is_there;
    ptrdiff_t place = seek(closed, event_id, &is_there);
    if (is_there)
        closed->notes[place] = note;
}

void sk_closed_note_filtered(sk_closed_t *closed, int64_t event_id, uint64_t filter_epoch,
                             int64_t buyer_kind)
{
    write_note(closed, event_id, (filter_epoch + 1) * BUYER_KINDS_MAX + (uint64_t)buyer_kind);
}

void sk_closed_drop_note(sk_closed_t *closed, int64_t event_id)
{
    write_note(closed, event_id, 0);
}

bool sk_closed_is_filtered(const sk_closed_t *closed, int64_t event_id, uint64_t filter_epoch,
                           int64_t *buyer_kind)
{
    bool is_there;
    ptrdiff_t place = seek(closed, event_id, &is_there);
    uint64_t note = is_there ? closed->notes[place] : 0;
    if (note / BUYER_KINDS_MAX != filter_epoch + 1)
        return false;
    *buyer_kind = (int64_t)(note % BUYER_KINDS_MAX);
    return true;
}
