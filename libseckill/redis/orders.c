#include "redis/orders.h"

#include "lua_scripts.h"

#include <apr_strings.h>
#include <string.h>

#define READ_TEXT(cursor, member) apr_cpystrn(member, sk_cursor_text(cursor), sizeof(member))

void sk_redis_read_order(sk_cursor_t *fields, int64_t event_id, const char *code, sk_order_t *order)
{
    *order = (sk_order_t){ .event_id = event_id, .holds_unit = true };
    apr_cpystrn(order->code, code, sizeof order->code);
    READ_TEXT(fields, order->id);
    if (!sk_order_state_parse(sk_cursor_text(fields), &order->state) || !order->id[0])
        order->state = SK_ORDER_WON;
    order->version = sk_cursor_integer(fields);
    READ_TEXT(fields, order->buyer.phone);
    READ_TEXT(fields, order->buyer.owner);
    READ_TEXT(fields, order->buyer.key);
    order->claimed_at_ms = sk_cursor_integer(fields);
    sk_redis_read_bill(sk_cursor_text(fields), &order->bill);
}

void sk_redis_read_bill(const char *text, sk_bill_t *bill)
{
    char *rest;
    *bill = (sk_bill_t){ .price = apr_strtoi64(text, &rest, 10) };
    if (strlen(rest) <= SK_CURRENCY_SIZE)
        return;
    apr_cpystrn(bill->currency, rest + 1, sizeof bill->currency);
    bill->pay_within_ms = apr_strtoi64(rest + SK_CURRENCY_SIZE, &rest, 10);
    bill->pay_by_ms = apr_strtoi64(rest, NULL, 10);
}

void sk_redis_add_bill(sk_command_t *command, const sk_bill_t *bill)
{
    const char *format = "%" APR_INT64_T_FMT " %s 0 %" APR_INT64_T_FMT;
    sk_command_add(command, bill->price ? apr_psprintf(command->pool, format, bill->price,
                                                       bill->currency, bill->pay_by_ms)
                                        : "");
}

void sk_redis_add_fingerprint(sk_command_t *command, const sk_buyer_t *buyer, int64_t event_id)
{
    uint64_t fingerprint = sk_buyer_fingerprint(buyer, event_id);
    sk_command_add_bytes(command, apr_pmemdup(command->pool, &fingerprint, sizeof fingerprint),
                         sizeof fingerprint);
}

static void read_trace(sk_cursor_t report, int64_t event_id, sk_unit_t *unit)
{
    sk_unit_copy_t *in_redis = &unit->in_redis;
    *in_redis = (sk_unit_copy_t){ .listed = sk_cursor_integer(&report) };
    in_redis->free = sk_cursor_integer(&report);
    in_redis->taken = sk_cursor_left(&report) > 0;
    in_redis->indexed = sk_cursor_integer(&report);
    if (in_redis->taken)
        sk_redis_read_order(&report, event_id, unit->code, &in_redis->order);
}

sk_outcome_t sk_redis_read_units(sk_redis_t *redis, apr_pool_t *pool, int64_t event_id,
                                 apr_array_header_t *units)
{
    if (units->nelts == 0)
        return SK_OK;
    sk_command_t *command = sk_command_script(pool, sk_lua_read_units);
    sk_command_add_integer(command, event_id);
    for (int i = 0; i < units->nelts; i++)
        sk_command_add(command, APR_ARRAY_IDX(units, i, sk_unit_t).code);
    const redisReply *reply;
    SK_TRY(sk_redis_call(redis, command, &reply));
    sk_cursor_t reports = sk_cursor_over(reply);
    for (int i = 0; i < units->nelts; i++)
        read_trace(sk_cursor_array(&reports), event_id, &APR_ARRAY_IDX(units, i, sk_unit_t));
    return SK_OK;
}
