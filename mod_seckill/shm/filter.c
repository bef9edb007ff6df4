#include "shm/filter.h"

#include <unistd.h>

#define BITS_PER_FINGERPRINT 5

/* All of a fingerprint's bits are in one word, so a look-up is one read. */
static size_t word_of(uint64_t fingerprint)
{
    return (fingerprint >> 32) % SK_FILTER_WORDS;
}

static uint64_t bits_of(uint64_t fingerprint)
{
    uint64_t bits = 0;
    for (int i = 0; i < BITS_PER_FINGERPRINT; i++, fingerprint /= 64)
        bits |= UINT64_C(1) << fingerprint % 64;
    return bits;
}

void sk_filter_add(sk_filter_t *filter, uint64_t fingerprint)
{
    filter->words[word_of(fingerprint)] |= bits_of(fingerprint);
}

bool sk_filter_may_contain(const sk_filter_t *filter, uint64_t epoch, uint64_t fingerprint)
{
    uint64_t bits = bits_of(fingerprint);
    return (filter->words[word_of(fingerprint)] & bits) == bits || filter->epoch != epoch ||
           epoch % 2 == 1;
}

void sk_filter_clear(sk_filter_t *filter)
{
    pid_t nobody = 0, self = getpid();
    if (!atomic_compare_exchange_strong(&filter->clearer, &nobody, self))
        return;
    filter->epoch++;
    for (size_t i = 0; i < SK_FILTER_WORDS; i++)
        atomic_store_explicit(&filter->words[i], 0, memory_order_release);
    sk_filter_forget_child(filter, self);
}

/* If a child dies while it clears the filter, some old bits stay set. They only send a few losers
 * to Redis, so the clearing is declared finished. */
void sk_filter_forget_child(sk_filter_t *filter, pid_t child)
{
    if (filter->clearer != child)
        return;
    filter->epoch = (filter->epoch | 1) + 1;
    filter->clearer = 0;
}
