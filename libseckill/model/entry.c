#include "model/entry.h"

#include "model/draw.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static const char *const state_names[] = { "entered", "waiting", "granted", "left", "lost" };

const char *sk_entry_state_name(sk_entry_state_t state)
{
    return state_names[state];
}

bool sk_entry_state_parse(const char *name, sk_entry_state_t *state)
{
    for (size_t i = 0; i < sizeof state_names / sizeof *state_names; i++)
        if (strcmp(state_names[i], name) == 0) {
            *state = (sk_entry_state_t)i;
            return true;
        }
    return false;
}

bool sk_entry_is_open(const sk_entry_t *entry)
{
    return entry->state == SK_ENTRY_ENTERED || entry->state == SK_ENTRY_WAITING;
}

/* 96 bits of a lot number are kept. Two of the most entries share those once in 10^16 draws. */
void sk_entry_position(const sk_entry_t *entry, const char *seed, char position[SK_POSITION_SIZE])
{
    char number[SK_HASH_SIZE];
    position[0] = '\0';
    if (entry->arrival) {
        snprintf(position, SK_POSITION_SIZE, "1%024" PRId64, entry->arrival);
    } else if (*seed) {
        sk_draw_lot_number(seed, entry->id, number);
        snprintf(position, SK_POSITION_SIZE, "0%.24s", number);
    }
}

sk_outcome_t sk_entry_disclose(const sk_entry_t *entry, const sk_buyer_t *asker)
{
    if (entry->is_queued)
        return sk_fail(SK_QUEUED,
                       "Your entry is being recorded. Ask GET /entries for the outcome.");
    return sk_buyer_is_owned_by(&entry->buyer, asker) ? SK_OK : SK_ALREADY_ENTERED;
}
