#include "repair/merge.h"

#include "base/text.h"
#include "system/clock.h"

#include <apr_strings.h>
#include <string.h>

bool sk_merge_is_ours(const sk_order_t *order)
{
    return sk_text_is_hex(order->id, SK_TOKEN_DIGITS);
}

bool sk_merge_is_newer(const sk_unit_t *unit)
{
    const sk_order_t *order = &unit->in_redis.order;
    return unit->in_redis.taken && strcmp(order->id, unit->holder.id) == 0 &&
           order->version > unit->holder.version;
}

bool sk_merge_is_needed(const sk_unit_t *unit)
{
    if (!unit->in_redis.taken)
        return false;
    const sk_order_t *order = &unit->in_redis.order;
    return sk_merge_is_ours(order)
               ? strcmp(order->id, unit->holder.id) != 0 || sk_merge_is_newer(unit)
               : !unit->holder.holds_unit;
}

static sk_order_t adopt_order(const sk_order_t *foreign, int phone_country)
{
    sk_order_t order = { .event_id = foreign->event_id,
                         .state = SK_ORDER_WON,
                         .holds_unit = true,
                         .version = 1,
                         .claimed_at_ms = sk_clock_wall_ms() };
    sk_random_tokens(&order.id, 1);
    memcpy(order.code, foreign->code, sizeof order.code);
    /* The key has the phone as it was written, however long. */
    if (!sk_phone_parse(foreign->buyer.key, phone_country, order.buyer.phone))
        order.buyer.phone[0] = '\0';
    apr_cpystrn(order.buyer.key, order.buyer.phone[0] ? order.buyer.phone : order.id,
                sizeof order.buyer.key);
    return order;
}

apr_array_header_t *sk_merge_collect(const sk_stores_t *stores, apr_pool_t *pool,
                                     const apr_array_header_t *units)
{
    apr_array_header_t *orders = apr_array_make(pool, 1, sizeof(sk_order_t));
    for (int i = 0; i < units->nelts; i++) {
        const sk_unit_t *unit = &APR_ARRAY_IDX(units, i, sk_unit_t);
        const sk_order_t *order = &unit->in_redis.order;
        if (sk_merge_is_needed(unit))
            APR_ARRAY_PUSH(orders, sk_order_t) =
                sk_merge_is_ours(order) ? *order : adopt_order(order, stores->phone_country);
    }
    return orders;
}
