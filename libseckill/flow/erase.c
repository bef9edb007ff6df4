#include "flow/erase.h"

#include "repair/publish.h"
#include "stores/record.h"
#include "mysql/accounts.h"
#include "mysql/audit.h"
#include "mysql/erasure.h"
#include "mysql/events.h"
#include "mysql/groups.h"
#include "mysql/verifications.h"
#include "redis/limits.h"
#include "redis/tokens.h"

#include <apr_strings.h>
#include <inttypes.h>
#include <string.h>

typedef struct {
    const sk_stores_t *stores;
    apr_pool_t *pool;
    char phone[SK_PHONE_SIZE]; /* "" for Apache's user */
    int account_count;
    apr_array_header_t *identities; /* of sk_buyer_t: each key under which they may have ordered */
    apr_array_header_t *orders;
    apr_array_header_t *entries;
} erasure_t;

static sk_outcome_t ensure_purged(const sk_stores_t *stores, apr_pool_t *pool, int64_t event_id)
{
    sk_event_t event;
    SK_TRY(sk_events_load(stores->mysql, pool, event_id, &event));
    if (!event.terms.closed)
        return sk_refuse(
            SK_CONFLICT, "person_in_sale event",
            "This person has an order or an entry in event %" PRId64 ". Close it first.", event_id);
    sk_findings_t findings = { 0 };
    return sk_publish(stores, pool, event_id, &findings);
}

/* Without their key, or with a new account, a winner could win again in the group. */
static sk_outcome_t refuse_if_group_is_open(const erasure_t *erasure)
{
    for (int i = 0; i < erasure->orders->nelts; i++) {
        const sk_order_t *order = &APR_ARRAY_IDX(erasure->orders, i, sk_order_t);
        int64_t open_id = 0;
        if (sk_order_is_live(order))
            SK_TRY(sk_groups_find_open(erasure->stores->mysql, erasure->pool, order->event_id,
                                       &open_id));
        if (open_id)
            return sk_refuse(SK_CONFLICT, "person_in_group event",
                             "This person has an order in the group of event %" PRId64
                             ". Close all of the group's events first.",
                             open_id);
    }
    return SK_OK;
}

static sk_outcome_t erase_rows(void *baton)
{
    const erasure_t *erasure = baton;
    sk_mysql_t *mysql = erasure->stores->mysql;
    for (int i = 0; i < erasure->orders->nelts; i++)
        SK_TRY(sk_erasure_blank_order(mysql, erasure->pool,
                                      APR_ARRAY_IDX(erasure->orders, i, sk_order_t).id));
    for (int i = 0; i < erasure->entries->nelts; i++)
        SK_TRY(sk_erasure_blank_entry(mysql, erasure->pool,
                                      &APR_ARRAY_IDX(erasure->entries, i, sk_entry_t)));
    for (int i = 0; i < erasure->identities->nelts; i++) {
        int64_t account_id =
            sk_buyer_account_id(&APR_ARRAY_IDX(erasure->identities, i, sk_buyer_t));
        if (account_id)
            SK_TRY(sk_accounts_delete(mysql, erasure->pool, account_id));
    }
    SK_TRY(sk_verifications_delete(mysql, erasure->pool, erasure->phone));
    sk_audit_entry_t entry = { 0, erasure->stores->actor, "erase", 0,
                               sk_json_object(erasure->pool) };
    sk_json_set_integer(entry.detail, "orders", erasure->orders->nelts);
    if (erasure->entries->nelts)
        sk_json_set_integer(entry.detail, "entries", erasure->entries->nelts);
    if (erasure->account_count)
        sk_json_set_integer(entry.detail, "accounts", erasure->account_count);
    return sk_audit_note(mysql, erasure->pool, &entry);
}

static sk_outcome_t erase_keys(const erasure_t *erasure)
{
    sk_redis_t *redis = erasure->stores->redis;
    for (int i = 0; i < erasure->identities->nelts; i++) {
        const sk_buyer_t *identity = &APR_ARRAY_IDX(erasure->identities, i, sk_buyer_t);
        int64_t account_id = sk_buyer_account_id(identity);
        SK_TRY(sk_limits_forget(redis, erasure->pool, identity->key));
        if (account_id)
            SK_TRY(sk_tokens_revoke_others(redis, erasure->pool, account_id, NULL));
    }
    return SK_OK;
}

static sk_buyer_t *add_identity(erasure_t *erasure)
{
    return memset(apr_array_push(erasure->identities), 0, sizeof(sk_buyer_t));
}

/* A restored backup may lack an account whose orders have come back from Redis, and the person may
 * have registered again since. So the orders are asked for accounts too. */
static sk_outcome_t find_identities(erasure_t *erasure, const sk_buyer_t *person)
{
    sk_mysql_t *mysql = erasure->stores->mysql;
    apr_pool_t *pool = erasure->pool;
    *add_identity(erasure) = *person;
    apr_cpystrn(erasure->phone, person->phone, sizeof erasure->phone);
    if (sk_buyer_account_id(person))
        SK_TRY(sk_erasure_find_phone(mysql, pool, sk_buyer_account_id(person), erasure->phone));
    if (!erasure->phone[0])
        return SK_OK;
    apr_cpystrn(add_identity(erasure)->key, erasure->phone, SK_BUYER_KEY_SIZE);

    apr_array_header_t *accounts;
    SK_TRY(sk_accounts_load_all(mysql, pool, erasure->phone, &accounts));
    for (int i = 0; i < accounts->nelts; i++) {
        int64_t account_id = APR_ARRAY_IDX(accounts, i, sk_account_t).id;
        erasure->account_count += account_id != 0;
        if (account_id)
            sk_account_as_buyer(account_id, erasure->phone, add_identity(erasure));
    }

    apr_array_header_t *keys;
    SK_TRY(sk_erasure_find_account_keys(mysql, pool, erasure->phone, &keys));
    for (int i = 0; i < keys->nelts; i++)
        sk_buyer_set_identity(add_identity(erasure), APR_ARRAY_IDX(keys, i, const char *));
    return SK_OK;
}

/* A claim or an entry that was recorded after the erasure would bring the phone back. */
static sk_outcome_t empty_queues(const sk_stores_t *stores, apr_pool_t *pool)
{
    SK_TRY(sk_record_queued(stores, pool, SK_QUEUE_CLAIMS, 0));
    return sk_record_queued(stores, pool, SK_QUEUE_ENTRIES, 0);
}

static sk_outcome_t find_rows(erasure_t *erasure)
{
    const sk_stores_t *stores = erasure->stores;
    apr_pool_t *pool = erasure->pool;
    SK_TRY(empty_queues(stores, pool));
    SK_TRY(sk_erasure_find_entries(stores->mysql, pool, erasure->identities, &erasure->entries));
    for (int i = 0; i < erasure->entries->nelts; i++)
        SK_TRY(
            ensure_purged(stores, pool, APR_ARRAY_IDX(erasure->entries, i, sk_entry_t).event_id));
    SK_TRY(sk_erasure_find_orders(stores->mysql, pool, erasure->identities, &erasure->orders));
    for (int i = 0; i < erasure->orders->nelts; i++)
        SK_TRY(ensure_purged(stores, pool, APR_ARRAY_IDX(erasure->orders, i, sk_order_t).event_id));
    return refuse_if_group_is_open(erasure);
}

/* Redis goes first: once MySQL has forgotten the person, nothing says where else to look. A claim
 * or a login may come in between, so both steps are taken twice. */
sk_outcome_t sk_erase(const sk_stores_t *stores, apr_pool_t *pool, const sk_buyer_t *person,
                      sk_erased_t *erased)
{
    erasure_t erasure = { .stores = stores,
                          .pool = pool,
                          .identities = apr_array_make(pool, 4, sizeof(sk_buyer_t)) };
    SK_TRY(empty_queues(stores, pool));
    SK_TRY(find_identities(&erasure, person));
    SK_TRY(find_rows(&erasure));
    SK_TRY(erase_keys(&erasure));
    SK_TRY(find_rows(&erasure));
    *erased = (sk_erased_t){ erasure.orders->nelts, erasure.entries->nelts };
    SK_TRY(sk_mysql_transact(stores->mysql, erase_rows, &erasure));
    return erase_keys(&erasure);
}
