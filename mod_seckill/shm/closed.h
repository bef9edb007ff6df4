/* The ids of the closed events, whose orders only MySQL knows. Without it, a request for any
 * unknown id would have to ask MySQL. Any thread; no locks. */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>

#define SK_CLOSED_PLACES (1 << 18)

typedef struct {
    _Atomic bool overflowed;
    _Atomic int64_t ids[SK_CLOSED_PLACES];
} sk_closed_t;

void sk_closed_add(sk_closed_t *closed, int64_t event_id);

/* Once the table has overflowed, any id may be closed. */
bool sk_closed_may_contain(const sk_closed_t *closed, int64_t event_id);
