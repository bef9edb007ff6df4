/* A drand chain, which publishes an unforeseeable value in each of its rounds, and the replies of
 * its HTTP API. A reply that cannot be used is SK_UNAVAILABLE. */
#pragma once

#include "base/outcome.h"

#include <stdint.h>

#define SK_BEACON_URL_SIZE (1024 + 1)
#define SK_BEACON_LEAD_MS 30000

typedef struct {
    char url[SK_BEACON_URL_SIZE]; /* of the chain; "" for a draw without a beacon */
    int64_t genesis_ms;           /* when round 1 was published */
    int64_t period_ms;
    int64_t round;           /* 0 until it is fixed */
    char randomness[64 + 1]; /* "" until it is heard */
    char signature[192 + 1];
} sk_beacon_t;

/* Takes the genesis and the period from the reply of /info. */
sk_outcome_t sk_beacon_read_info(sk_beacon_t *beacon, const char *reply);

/* The first round that is at least SK_BEACON_LEAD_MS away. */
void sk_beacon_fix_round(sk_beacon_t *beacon, int64_t now_ms);

int64_t sk_beacon_round_ms(const sk_beacon_t *beacon);

/* Takes the reply of /public/ROUND, if it is for the fixed round and its randomness is the SHA-256
 * of its signature. The signature itself is not verified. */
sk_outcome_t sk_beacon_read_round(sk_beacon_t *beacon, const char *reply);
