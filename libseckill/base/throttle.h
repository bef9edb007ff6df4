/* Sliding windows for any number of clients, in a table of fixed size that shared memory can hold.
 * Any thread of any process; no locks.
 *
 * A client has counts for the present and the previous period, and the previous one weighs as much
 * as the window still overlaps it. A newcomer to a full row replaces its quietest client, so a
 * flood of newcomers neither locks anybody out nor frees those who are at their limit. */
#pragma once

#include <stdalign.h>
#include <stdatomic.h>
#include <stddef.h>
#include <stdint.h>

#define SK_THROTTLE_ROWS (1 << 15)
#define SK_THROTTLE_ROW_PLACES 8 /* one cache line */

typedef struct {
    unsigned char key[16]; /* secret, or a client could pick names that evict another's count */
    alignas(64) _Atomic uint64_t places[SK_THROTTLE_ROWS][SK_THROTTLE_ROW_PLACES];
} sk_throttle_t;

/* The memory must be zeroed. */
void sk_throttle_init(sk_throttle_t *throttle);

/* Counts one use and returns 0, or else returns the milliseconds until there is room for one.
 * limit is from 1 to 16,383. */
int64_t sk_throttle_spend(sk_throttle_t *throttle, const void *client, size_t client_size,
                          int64_t limit, int64_t window_ms, int64_t now_ms);
