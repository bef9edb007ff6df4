#include "model/draw.h"

#include <sodium.h>
#include <string.h>

static void hash_with_colons(const char *const *parts, size_t count, char hex[SK_HASH_SIZE])
{
    crypto_hash_sha256_state state;
    unsigned char hash[crypto_hash_sha256_BYTES];
    crypto_hash_sha256_init(&state);
    for (size_t i = 0; i < count; i++) {
        if (i > 0)
            crypto_hash_sha256_update(&state, (const unsigned char *)":", 1);
        crypto_hash_sha256_update(&state, (const unsigned char *)parts[i], strlen(parts[i]));
    }
    crypto_hash_sha256_final(&state, hash);
    sodium_bin2hex(hex, SK_HASH_SIZE, hash, sizeof hash);
}

void sk_draw_init(sk_draw_t *draw, int64_t event_id)
{
    unsigned char secret[SK_HASH_SIZE / 2];
    randombytes_buf(secret, sizeof secret);
    *draw = (sk_draw_t){ .event_id = event_id };
    sodium_bin2hex(draw->secret, sizeof draw->secret, secret, sizeof secret);
}

void sk_draw_commitment(const sk_draw_t *draw, char commitment[SK_HASH_SIZE])
{
    hash_with_colons((const char *[]){ draw->secret }, 1, commitment);
}

void sk_draw_describe(const sk_draw_t *draw, json_object *object)
{
    const sk_beacon_t *beacon = &draw->beacon;
    char commitment[SK_HASH_SIZE];
    sk_draw_commitment(draw, commitment);
    sk_json_set_text(object, "commitment", commitment);
    sk_json_set_text(object, "chain", beacon->url);
    if (draw->stage < SK_DRAW_LISTED)
        return;
    sk_json_set_integer(object, "count", draw->entry_count);
    sk_json_set_text(object, "entriesHash", draw->entries_hash);
    sk_json_set_integer(object, "round", beacon->round);
    if (beacon->round)
        sk_json_set_integer(object, "roundOn", sk_beacon_round_ms(beacon));
    if (draw->stage < SK_DRAW_RANKED)
        return;
    sk_json_set_text(object, "secret", draw->secret);
    sk_json_set_text(object, "beacon", beacon->randomness);
    if (beacon->round)
        sk_json_set_text(object, "signature", beacon->signature);
    sk_json_set_text(object, "seed", draw->seed);
}

void sk_draw_reveal(sk_draw_t *draw)
{
    hash_with_colons((const char *[]){ draw->secret, draw->entries_hash, draw->beacon.randomness },
                     3, draw->seed);
    draw->stage = SK_DRAW_RANKED;
}

void sk_draw_lot_number(const char *seed, const char *entry_id, char number[SK_HASH_SIZE])
{
    hash_with_colons((const char *[]){ seed, entry_id }, 2, number);
}
