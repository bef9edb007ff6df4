#include "flow/expire.h"

#include "flow/order_change.h"
#include "repair/merge.h"
#include "stores/relay.h"
#include "mysql/lookup.h"
#include "mysql/orders.h"
#include "redis/orders.h"
#include "system/clock.h"
#include "system/pool.h"

typedef struct {
    const sk_stores_t *stores;
    apr_pool_t *pool;
    const apr_array_header_t *units;
    int64_t expired;
} expiry_t;

/* After MySQL is restored from a backup, an order that was paid since looks overdue there. Redis
 * still knows it as paid, so that version is stored, and the buyer keeps the unit. */
static sk_outcome_t expire_unit(expiry_t *expiry, const sk_unit_t *unit)
{
    sk_mysql_t *mysql = expiry->stores->mysql;
    sk_order_t order;
    SK_TRY(sk_orders_lock(mysql, expiry->pool, unit->holder.id, &order));
    if (!sk_order_is_overdue(&order, sk_clock_wall_ms()))
        return SK_OK;
    if (sk_merge_is_newer(unit))
        return sk_orders_update(mysql, expiry->pool, &unit->in_redis.order);
    expiry->expired++;
    sk_order_change_t change = { order.id, SK_STEP_EXPIRE, "", false };
    return sk_order_change_locked(expiry->stores, expiry->pool, &change, &order);
}

static sk_outcome_t expire_units(void *baton)
{
    expiry_t *expiry = baton;
    expiry->expired = 0;
    for (int i = 0; i < expiry->units->nelts; i++)
        SK_TRY(expire_unit(expiry, &APR_ARRAY_IDX(expiry->units, i, sk_unit_t)));
    return SK_OK;
}

static sk_outcome_t expire_orders(const sk_stores_t *stores, apr_pool_t *pool, int64_t event_id,
                                  const apr_array_header_t *orders, int64_t *count)
{
    apr_array_header_t *units = apr_array_make(pool, orders->nelts, sizeof(sk_unit_t));
    for (int i = 0; i < orders->nelts; i++) {
        const sk_order_t *order = &APR_ARRAY_IDX(orders, i, sk_order_t);
        APR_ARRAY_PUSH(units, sk_unit_t) = (sk_unit_t){ .code = order->code, .holder = *order };
    }
    SK_TRY(sk_redis_read_units(stores->redis, pool, event_id, units));
    expiry_t expiry = { stores, pool, units, 0 };
    SK_TRY(sk_mysql_transact(stores->mysql, expire_units, &expiry));
    *count += expiry.expired;
    return sk_relay_changes(stores, pool);
}

sk_outcome_t sk_expire_order(const sk_stores_t *stores, apr_pool_t *pool, const sk_order_t *order)
{
    int64_t count = 0;
    apr_array_header_t *orders = apr_array_make(pool, 1, sizeof *order);
    APR_ARRAY_PUSH(orders, sk_order_t) = *order;
    return expire_orders(stores, pool, order->event_id, orders, &count);
}

sk_outcome_t sk_expire(const sk_stores_t *stores, apr_pool_t *pool, int64_t event_id,
                       int64_t *count)
{
    int64_t now_ms = sk_clock_wall_ms();
    sk_unpaid_t unpaid;
    SK_TRY(sk_orders_count_unpaid(stores->mysql, pool, event_id, now_ms, &unpaid));
    *count += stores->read_only ? unpaid.overdue : 0;
    apr_pool_t *scratch = sk_pool_make(pool);
    for (int64_t done = 0; !stores->read_only && done < unpaid.overdue; done += SK_LOOKUP_LIMIT) {
        apr_array_header_t *orders;
        SK_TRY(sk_stores_report_progress(stores, event_id, done, unpaid.overdue));
        SK_TRY(sk_lookup_overdue(stores->mysql, scratch, event_id, now_ms, &orders));
        SK_TRY(expire_orders(stores, scratch, event_id, orders, count));
        apr_pool_clear(scratch);
    }
    return SK_OK;
}
