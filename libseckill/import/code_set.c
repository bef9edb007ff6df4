#include "import/code_set.h"

#include "model/code.h"

#include <apr_lib.h>
#include <sodium.h>
#include <string.h>

/* Open addressing, at most half full. The hash has a random key: with a fixed one, a file of codes
 * that all collide would take quadratic time. */
struct sk_code_set {
    const char *const *codes;
    int (*compare)(const char *, const char *);
    unsigned char key[crypto_shorthash_KEYBYTES];
    size_t slot_count;
    uint32_t slots[]; /* an index plus one, or 0 */
};

sk_code_set_t *sk_code_set_make(apr_pool_t *pool, const char *const *codes, size_t capacity,
                                bool ignore_case)
{
    size_t slot_count = 2 * capacity + 1;
    sk_code_set_t *set = apr_pcalloc(pool, sizeof *set + slot_count * sizeof *set->slots);
    set->codes = codes;
    set->compare = ignore_case ? strcasecmp : strcmp;
    set->slot_count = slot_count;
    crypto_shorthash_keygen(set->key);
    return set;
}

static uint64_t hash_of(const sk_code_set_t *set, const char *code)
{
    unsigned char bytes[SK_CODE_SIZE];
    size_t size = 0;
    for (; code[size]; size++)
        bytes[size] = set->compare == strcasecmp ? apr_tolower(code[size]) : code[size];
    uint64_t hash;
    crypto_shorthash((unsigned char *)&hash, bytes, size, set->key);
    return hash;
}

size_t sk_code_set_add(sk_code_set_t *set, size_t index)
{
    const char *code = set->codes[index];
    size_t slot = hash_of(set, code) % set->slot_count;
    while (set->slots[slot] && set->compare(set->codes[set->slots[slot] - 1], code) != 0)
        slot = (slot + 1) % set->slot_count;
    if (!set->slots[slot])
        set->slots[slot] = (uint32_t)index + 1;
    return set->slots[slot] - 1;
}
