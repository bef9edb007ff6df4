#include "stores/relay.h"

#include "mysql/events.h"
#include "mysql/history.h"
#include "redis/copy.h"
#include "redis/verdicts.h"
#include "system/log.h"
#include "system/pool.h"

static sk_outcome_t is_closed(sk_mysql_t *mysql, apr_pool_t *pool, int64_t event_id, bool *closed)
{
    sk_event_t event;
    SK_TRY(sk_events_load(mysql, pool, event_id, &event));
    *closed = event.terms.closed;
    return SK_OK;
}

static sk_outcome_t relay(const sk_stores_t *stores, apr_pool_t *pool, sk_parcel_t *parcel,
                          apr_array_header_t *stopped_ids)
{
    sk_copy_t copy;
    bool copied = false;
    SK_TRY(sk_copy_read_status(stores->redis, pool, parcel->event_id, &copy));
    parcel->generation = copy.generation;
    if (copy.fault)
        SK_TRY(is_closed(stores->mysql, pool, parcel->event_id, &copied));
    else
        SK_TRY(sk_verdicts_settle(stores->redis, pool, parcel, NULL, &copied));
    if (!copied)
        APR_ARRAY_PUSH(stopped_ids, int64_t) = parcel->event_id;
    return copied ? sk_history_mark_copied(stores->mysql, pool, parcel->orders) : SK_OK;
}

/* While payments flow there is always another change, so a page that is not full is the last. */
static sk_outcome_t relay_page(const sk_stores_t *stores, apr_pool_t *pool,
                               apr_array_header_t *stopped_ids, bool *has_more)
{
    apr_array_header_t *orders;
    SK_TRY(sk_history_uncopied(stores->mysql, pool, stopped_ids, &orders));
    const sk_order_t *all = (const sk_order_t *)orders->elts;
    for (int i = 0; i < orders->nelts;) {
        sk_parcel_t parcel = sk_parcel_make(pool, all[i].event_id, 0);
        while (i < orders->nelts && all[i].event_id == parcel.event_id)
            APR_ARRAY_PUSH(parcel.orders, sk_order_t) = all[i++];
        SK_TRY(relay(stores, pool, &parcel, stopped_ids));
    }
    *has_more = orders->nelts == SK_UNCOPIED_PAGE;
    return SK_OK;
}

/* An event that is being rebuilt takes no changes. It is left out from then on, or enough of its
 * changes would fill every page and keep the other events' waiting. */
sk_outcome_t sk_relay_changes(const sk_stores_t *stores, apr_pool_t *pool)
{
    apr_array_header_t *stopped_ids = apr_array_make(pool, 1, sizeof(int64_t));
    apr_pool_t *scratch = sk_pool_make(pool);
    for (bool has_more = true; has_more; apr_pool_clear(scratch)) {
        SK_TRY(sk_stores_check_deadline(stores));
        SK_TRY(relay_page(stores, scratch, stopped_ids, &has_more));
    }
    apr_pool_destroy(scratch);
    return SK_OK;
}

void sk_relay_order(const sk_stores_t *stores, apr_pool_t *pool, const sk_order_t *order)
{
    bool copied;
    sk_parcel_t parcel = sk_parcel_make(pool, order->event_id, SK_ANY_GENERATION);
    APR_ARRAY_PUSH(parcel.orders, sk_order_t) = *order;
    if (stores->redis_is_down ||
        sk_verdicts_settle(stores->redis, pool, &parcel, NULL, &copied) != SK_OK)
        sk_log(SK_LOG_INFO, "A change of an order reaches Redis with the next resync.");
}
