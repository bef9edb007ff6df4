/* Who asks for a unit. */
#pragma once

#include "model/phone.h"

#include <apr_pools.h>
#include <stdint.h>

#define SK_BUYER_KEY_SIZE (160 + 1)
#define SK_OWNER_SIZE (16 + 1)

typedef struct {
    char key[SK_BUYER_KEY_SIZE]; /* one unit of an event for each key */
    char phone[SK_PHONE_SIZE];
    char owner[SK_OWNER_SIZE]; /* a hash of the credential that may see the code; "" for none */
} sk_buyer_t;

void sk_buyer_set_owner(sk_buyer_t *buyer, const char *credential);

/* Whether asker has the credential of an order's or an entry's buyer. */
bool sk_buyer_is_owned_by(const sk_buyer_t *buyer, const sk_buyer_t *asker);

/* For a buyer who is signed in: the key, such as "account:7", is also the credential. */
void sk_buyer_set_identity(sk_buyer_t *buyer, const char *key);

/* The same buyer under one of sk_phone_variants(buyer->key). */
sk_buyer_t sk_buyer_under_key(const sk_buyer_t *buyer, const char *key);

/* For a user whom Apache has authenticated. */
void sk_buyer_set_apache_user(apr_pool_t *pool, sk_buyer_t *buyer, const char *user);

/* For a buyer whom an operator names: by a key, as orders show it, or as Apache's user. */
void sk_buyer_set_named(apr_pool_t *pool, sk_buyer_t *buyer, const char *name);

/* 0 unless the key is an account's. */
int64_t sk_buyer_account_id(const sk_buyer_t *buyer);

/* The buyer's entry in the event's log of winners. The same on every node and in every release. */
uint64_t sk_buyer_fingerprint(const sk_buyer_t *buyer, int64_t event_id);
