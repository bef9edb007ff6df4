#include "flow/erase.h"

#include "repair/publish.h"
#include "stores/record.h"
#include "mysql/accounts.h"
#include "mysql/audit.h"
#include "mysql/events.h"
#include "mysql/lookup.h"
#include "mysql/orders.h"
#include "mysql/verifications.h"
#include "redis/limits.h"
#include "redis/tokens.h"

#include <inttypes.h>

typedef struct {
    const sk_stores_t *stores;
    apr_pool_t *pool;
    const char *phone;
    int64_t account_id; /* 0 for none */
    apr_array_header_t *orders;
} erasure_t;

static sk_outcome_t ensure_purged(const sk_stores_t *stores, apr_pool_t *pool, int64_t event_id)
{
    sk_event_t event;
    SK_TRY(sk_events_load(stores->mysql, pool, event_id, &event));
    if (!event.terms.closed)
        return sk_fail(SK_CONFLICT, "This phone has an order in event %" PRId64 ". Close it first.",
                       event_id);
    sk_findings_t findings = { 0 };
    return sk_publish(stores, pool, event_id, &findings);
}

static sk_outcome_t erase_rows(void *baton)
{
    const erasure_t *erasure = baton;
    sk_mysql_t *mysql = erasure->stores->mysql;
    for (int i = 0; i < erasure->orders->nelts; i++)
        SK_TRY(sk_orders_anonymise(mysql, erasure->pool,
                                   APR_ARRAY_IDX(erasure->orders, i, sk_order_t).id));
    SK_TRY(sk_accounts_delete(mysql, erasure->pool, erasure->account_id));
    SK_TRY(sk_verifications_delete(mysql, erasure->pool, erasure->phone));
    sk_audit_entry_t entry = { 0, erasure->stores->actor, "erase", 0,
                               sk_json_object(erasure->pool) };
    sk_json_set_integer(entry.detail, "orders", erasure->orders->nelts);
    if (erasure->account_id)
        sk_json_set_integer(entry.detail, "accounts", 1);
    return sk_audit_note(mysql, erasure->pool, &entry);
}

static sk_outcome_t erase_keys(const erasure_t *erasure)
{
    sk_redis_t *redis = erasure->stores->redis;
    SK_TRY(sk_limits_forget(redis, erasure->pool, erasure->phone));
    if (!erasure->account_id)
        return SK_OK;
    sk_buyer_t holder;
    sk_account_as_buyer(erasure->account_id, erasure->phone, &holder);
    SK_TRY(sk_limits_forget(redis, erasure->pool, holder.key));
    return sk_tokens_revoke_others(redis, erasure->pool, erasure->account_id, NULL);
}

/* Queued claims are recorded first. One recorded after the erasure would bring the phone back, in
 * an order of an account that is gone, where a second erasure could not find it. */
static sk_outcome_t find_orders(erasure_t *erasure)
{
    const sk_stores_t *stores = erasure->stores;
    apr_pool_t *pool = erasure->pool;
    SK_TRY(sk_record_queued(stores, pool, 0));
    SK_TRY(sk_lookup_all_of_person(stores->mysql, pool, erasure->phone, &erasure->orders));
    for (int i = 0; i < erasure->orders->nelts; i++)
        SK_TRY(ensure_purged(stores, pool, APR_ARRAY_IDX(erasure->orders, i, sk_order_t).event_id));
    return SK_OK;
}

/* Redis goes first: once MySQL has forgotten the person, nothing says where else to look. A claim
 * or a login may come in between, so both steps are taken twice. */
sk_outcome_t sk_erase(const sk_stores_t *stores, apr_pool_t *pool, const char *phone,
                      int64_t *order_count)
{
    sk_account_t account;
    SK_TRY(sk_accounts_load(stores->mysql, pool, phone, &account));
    erasure_t erasure = { stores, pool, phone, account.id, NULL };
    SK_TRY(find_orders(&erasure));
    SK_TRY(erase_keys(&erasure));
    SK_TRY(find_orders(&erasure));
    *order_count = erasure.orders->nelts;
    SK_TRY(sk_mysql_transact(stores->mysql, erase_rows, &erasure));
    return erase_keys(&erasure);
}
