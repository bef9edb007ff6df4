#include "redis/verdicts.h"

#include "lua_scripts.h"
#include "redis/orders.h"

#include <apr_strings.h>
#include <string.h>

static char verdict_on(const sk_order_t *order)
{
    if (order->is_taken_in_group)
        return SK_VERDICT_TAKEN_IN_GROUP;
    return order->state == SK_ORDER_WON ? SK_VERDICT_ACCEPTED : SK_VERDICT_ASK_AGAIN;
}

static void add_announcement(sk_command_t *command, const apr_array_header_t *orders)
{
    size_t size = (size_t)orders->nelts * SK_VERDICT_SIZE;
    char *announcement = apr_palloc(command->pool, size + 1);
    for (int i = 0; i < orders->nelts; i++) {
        const sk_order_t *order = &APR_ARRAY_IDX(orders, i, sk_order_t);
        char *verdict = announcement + (size_t)i * SK_VERDICT_SIZE;
        memcpy(verdict, order->id, SK_TOKEN_DIGITS);
        verdict[SK_TOKEN_DIGITS] = verdict_on(order);
    }
    sk_command_add_bytes(command, announcement, size);
}

static bool is_plain_win(const sk_order_t *order)
{
    return order->state == SK_ORDER_WON && order->version == 1 && !order->bill.price;
}

/* Each argument costs Redis two allocations, so the usual order is sent as its code alone. */
static void add_orders(sk_command_t *command, const apr_array_header_t *orders)
{
    const sk_order_t *first = (const sk_order_t *)orders->elts, *end = first + orders->nelts;
    bool all_plain = true;
    for (const sk_order_t *order = first; order < end; order++)
        all_plain &= is_plain_win(order);
    sk_command_add(command, all_plain ? "wins" : "orders");
    if (!all_plain)
        sk_redis_add_order_names(command, SK_PART_CHANGING);
    for (const sk_order_t *order = first; order < end; order++) {
        sk_command_add(command, order->code);
        if (all_plain)
            continue;
        sk_command_add(command, sk_order_fate(order));
        sk_redis_add_order(command, SK_PART_CHANGING, order);
    }
}

sk_outcome_t sk_verdicts_settle(sk_redis_t *redis, apr_pool_t *pool, const sk_parcel_t *parcel,
                                const char *behind, bool *copied)
{
    sk_command_t *command = sk_command_script(pool, sk_lua_settle);
    sk_command_add_integer(command, parcel->event_id);
    sk_command_add_integer(command, parcel->generation);
    sk_command_add(command, behind ? behind : "");
    add_announcement(command, parcel->orders);
    sk_command_add_integer(command, parcel->item_ids->nelts);
    for (int i = 0; i < parcel->item_ids->nelts; i++)
        sk_command_add(command, APR_ARRAY_IDX(parcel->item_ids, i, const char *));
    add_orders(command, parcel->orders);

    const redisReply *reply;
    SK_TRY(sk_redis_call(redis, command, &reply));
    *copied = reply->type == REDIS_REPLY_INTEGER;
    return SK_OK;
}

sk_outcome_t sk_verdicts_request(sk_redis_t *redis, apr_pool_t *pool, const char *after_id)
{
    return sk_redis_send(redis, sk_command_make(pool, "XREAD", "BLOCK", "250", "STREAMS",
                                                "sk:verdicts", after_id, NULL));
}

static void read_announcement(sk_cursor_t fields, sk_verdict_handler_t *handle, void *baton)
{
    size_t size;
    sk_cursor_text(&fields);
    const char *verdict = sk_cursor_bytes(&fields, &size);
    for (; size >= SK_VERDICT_SIZE; size -= SK_VERDICT_SIZE, verdict += SK_VERDICT_SIZE)
        handle(baton, verdict);
}

sk_outcome_t sk_verdicts_receive(sk_redis_t *redis, apr_pool_t *pool,
                                 char last_id[SK_STREAM_ID_SIZE], sk_verdict_handler_t *handle,
                                 void *baton)
{
    const redisReply *reply;
    SK_TRY(sk_redis_receive(redis, pool, &reply));
    for (sk_cursor_t entries = sk_cursor_over_stream(reply); sk_cursor_left(&entries);) {
        sk_cursor_t entry = sk_cursor_array(&entries);
        apr_cpystrn(last_id, sk_cursor_text(&entry), SK_STREAM_ID_SIZE);
        read_announcement(sk_cursor_array(&entry), handle, baton);
    }
    return SK_OK;
}
