/* A draw, and the arithmetic of its lot. All of it is over lower-case hex text, so that sha256sum
 * or a browser can repeat it:
 *
 *   commitment  = sha256(secret)
 *   entriesHash = sha256(the ids, sorted, each followed by a line feed)
 *   seed        = sha256(secret ":" entriesHash ":" beacon)
 *   order       = ascending sha256(seed ":" entry) */
#pragma once

#include "base/json.h"
#include "model/beacon.h"

#define SK_HASH_SIZE (64 + 1)

/* MySQL and Redis store these as numbers. Each follows the one before, and none is undone. */
typedef enum {
    SK_DRAW_OPEN,   /* entries join the list */
    SK_DRAW_FROZEN, /* the list can no longer change */
    SK_DRAW_LISTED, /* it is stored and hashed */
    SK_DRAW_RANKED, /* the seed is public; in Redis, the line is in the lot's order */
    SK_DRAW_SERVED, /* the first winners have their orders */
} sk_draw_stage_t;

typedef struct {
    int64_t event_id;
    sk_draw_stage_t stage;
    char secret[SK_HASH_SIZE];
    int64_t entry_count;
    char entries_hash[SK_HASH_SIZE];
    sk_beacon_t beacon;
    bool is_beacon_late;
    char seed[SK_HASH_SIZE]; /* "" until it is ranked */
} sk_draw_t;

/* An open draw with a new secret. */
void sk_draw_init(sk_draw_t *draw, int64_t event_id);

void sk_draw_commitment(const sk_draw_t *draw, char commitment[SK_HASH_SIZE]);

/* What anybody may know at its stage. */
void sk_draw_describe(const sk_draw_t *draw, json_object *object);

/* Works out the seed of a listed draw, which is then ranked. */
void sk_draw_reveal(sk_draw_t *draw);

void sk_draw_lot_number(const char *seed, const char *entry_id, char number[SK_HASH_SIZE]);
