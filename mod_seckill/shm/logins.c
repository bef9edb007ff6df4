#include "shm/logins.h"

#include "system/clock.h"

#include <sodium.h>

typedef struct {
    uint64_t set;
    uint64_t tag;
} address_t;

static address_t address_of(const sk_login_t *login)
{
    address_t address;
    sodium_hex2bin((unsigned char *)&address, sizeof address, login->digest, SK_TOKEN_DIGITS, NULL,
                   NULL, NULL);
    address.set %= SK_LOGIN_SETS;
    return address;
}

static uint64_t seal_of(uint64_t tag, int64_t account_id, int64_t expires_at_ms)
{
    const uint64_t golden_ratio = 0x9e3779b97f4a7c15;
    return tag ^ (uint64_t)account_id * golden_ratio ^ (uint64_t)expires_at_ms;
}

bool sk_logins_recall(sk_logins_t *logins, sk_login_t *login)
{
    address_t address = address_of(login);
    for (int i = 0; i < SK_LOGINS_PER_SET; i++) {
        const sk_cached_login_t *entry = &logins->sets[address.set][i];
        int64_t account_id = entry->account_id, expires_at_ms = entry->expires_at_ms;
        if (entry->seal == seal_of(address.tag, account_id, expires_at_ms)) {
            login->account_id = account_id;
            return sk_clock_steady_ms() < expires_at_ms;
        }
    }
    return false;
}

/* The login's own entry, or else the one that expires first. */
static sk_cached_login_t *place_for(sk_cached_login_t *set, uint64_t tag)
{
    sk_cached_login_t *place = set;
    for (sk_cached_login_t *entry = set; entry < set + SK_LOGINS_PER_SET; entry++) {
        if (entry->seal == seal_of(tag, entry->account_id, entry->expires_at_ms))
            return entry;
        if (entry->expires_at_ms < place->expires_at_ms)
            place = entry;
    }
    return place;
}

void sk_logins_remember(sk_logins_t *logins, const sk_login_t *login, int64_t for_ms)
{
    address_t address = address_of(login);
    sk_cached_login_t *entry = place_for(logins->sets[address.set], address.tag);
    int64_t expires_at_ms = sk_clock_steady_ms() + for_ms;
    entry->account_id = login->account_id;
    entry->expires_at_ms = expires_at_ms;
    entry->seal = seal_of(address.tag, login->account_id, expires_at_ms);
}
