#include "shm/closed.h"

#include <stddef.h>

#define PROBES_MAX 64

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

bool sk_closed_may_contain(const sk_closed_t *closed, int64_t event_id)
{
    for (int probe = 0; probe < PROBES_MAX; probe++) {
        int64_t found = closed->ids[place_of(event_id, probe)];
        if (found == 0 || found == event_id)
            return found != 0;
    }
    return closed->overflowed;
}
