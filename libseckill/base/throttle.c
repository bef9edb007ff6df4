#include "base/throttle.h"

#include <sodium.h>

/* One word, so that one compare-and-swap changes it. */
typedef union {
    uint64_t word;
    struct {
        uint64_t tag : 20;
        uint64_t period : 16; /* its number, which wraps */
        uint64_t previous : 14;
        uint64_t present : 14;
    };
} tally_t;

typedef struct {
    _Atomic uint64_t *place;
    uint64_t word; /* as it was read */
    tally_t tally;
} seat_t;

void sk_throttle_init(sk_throttle_t *throttle)
{
    crypto_shorthash_keygen(throttle->key);
}

/* A tally that is a period ahead comes from a thread that read the clock later. */
static tally_t aged(tally_t tally, uint16_t period)
{
    int16_t age = (int16_t)(period - tally.period);
    if (age == 0 || age == -1)
        return tally;
    return (
        tally_t){ .tag = tally.tag, .period = period, .previous = age == 1 ? tally.present : 0 };
}

static int uses_of(tally_t tally)
{
    return tally.previous + tally.present;
}

/* The client's own place in the row, or else the quietest. */
static seat_t find_seat(_Atomic uint64_t *row, tally_t newcomer)
{
    seat_t quietest = { 0 };
    for (int i = 0; i < SK_THROTTLE_ROW_PLACES; i++) {
        uint64_t word = row[i];
        seat_t seat = { &row[i], word, aged((tally_t){ word }, newcomer.period) };
        if (seat.tally.tag == newcomer.tag)
            return seat;
        if (!quietest.place || uses_of(seat.tally) < uses_of(quietest.tally))
            quietest = seat;
    }
    quietest.tally = newcomer;
    return quietest;
}

/* How far into a period the window must slide until the uses before it weigh at most room. */
static int64_t slide_ms(int64_t uses_before, int64_t room, int64_t window_ms)
{
    return uses_before <= room ? 0 : window_ms - window_ms * room / uses_before;
}

/* When there is room for one more use, counted from the start of the tally's period. */
static int64_t room_at_ms(tally_t tally, int64_t limit, int64_t window_ms)
{
    if (tally.present < limit)
        return slide_ms(tally.previous, limit - 1 - tally.present, window_ms);
    return window_ms + slide_ms(tally.present, limit - 1, window_ms);
}

int64_t sk_throttle_spend(sk_throttle_t *throttle, const void *client, size_t client_size,
                          int64_t limit, int64_t window_ms, int64_t now_ms)
{
    uint64_t hash;
    crypto_shorthash((unsigned char *)&hash, client, client_size, throttle->key);
    tally_t newcomer = { .tag = hash >> 44, .period = (uint16_t)(now_ms / window_ms) };
    for (;;) {
        seat_t seat = find_seat(throttle->places[hash % SK_THROTTLE_ROWS], newcomer);
        int64_t elapsed_ms = seat.tally.period == newcomer.period ? now_ms % window_ms : 0;
        int64_t wait_ms = room_at_ms(seat.tally, limit, window_ms) - elapsed_ms;
        if (wait_ms > 0)
            return wait_ms;
        seat.tally.present++;
        if (atomic_compare_exchange_weak(seat.place, &seat.word, seat.tally.word))
            return 0;
    }
}
