/* The winners' filter: a Bloom filter of fingerprints. Whoever is not in it has no order, and may
 * be refused from memory. Any thread; no locks. */
#pragma once

#include <stdatomic.h>
#include <stdbool.h>
#include <stdint.h>
#include <sys/types.h>

#define SK_FILTER_WORDS (1 << 21) /* 16 MiB */
/* With this many winners, about one loser in 2,000 is looked up in Redis. */
#define SK_FILTER_CAPACITY 4000000

typedef struct {
    _Atomic uint64_t epoch; /* grows with each clearing, and is odd during one */
    _Atomic pid_t clearer;
    _Atomic uint64_t words[SK_FILTER_WORDS];
} sk_filter_t;

void sk_filter_add(sk_filter_t *filter, uint64_t fingerprint);

/* Also true if the filter has been cleared since epoch, in which the caller knows it was filled. */
bool sk_filter_may_contain(const sk_filter_t *filter, uint64_t epoch, uint64_t fingerprint);

void sk_filter_clear(sk_filter_t *filter);
void sk_filter_forget_child(sk_filter_t *filter, pid_t child);
