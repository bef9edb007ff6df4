#include "redis/orders.h"

#include "lua_scripts.h"
#include "model/order_fields.h"

#include <apr_strings.h>
#include <string.h>

static bool is_in(sk_order_part_t part, const sk_order_field_t *field)
{
    static const unsigned required[] = { [SK_PART_WHOLE] = 0,
                                         [SK_PART_CLAIM] = SK_FIELD_IN_LINE,
                                         [SK_PART_CHANGING] = SK_FIELD_CHANGES };
    return field->hash_name && (field->flags & required[part]) == required[part];
}

/* The claim script takes a new claim's bill from the event. */
static bool has_bill(sk_order_part_t part)
{
    return part != SK_PART_CLAIM;
}

void sk_redis_add_order_names(sk_command_t *command, sk_order_part_t part)
{
    apr_array_header_t *names = apr_array_make(command->pool, 16, sizeof(const char *));
    SK_FOR_EACH_ORDER_FIELD (field)
        if (is_in(part, field))
            APR_ARRAY_PUSH(names, const char *) = field->hash_name;
    if (has_bill(part))
        APR_ARRAY_PUSH(names, const char *) = "bill";
    sk_command_add(command, apr_array_pstrcat(command->pool, names, ' '));
}

static const char *bill_text(apr_pool_t *pool, const sk_bill_t *bill)
{
    const char *format = "%" APR_INT64_T_FMT " %s 0 %" APR_INT64_T_FMT;
    return bill->price ? apr_psprintf(pool, format, bill->price, bill->currency, bill->pay_by_ms)
                       : "";
}

void sk_redis_add_order(sk_command_t *command, sk_order_part_t part, const sk_order_t *order)
{
    SK_FOR_EACH_ORDER_FIELD (field) {
        if (!is_in(part, field))
            continue;
        if (field->kind == SK_ORDER_FIELD_INTEGER)
            sk_command_add_integer(command, sk_order_field_integer(order, field));
        else
            sk_command_add(command, sk_order_field_text(order, field));
    }
    if (has_bill(part))
        sk_command_add(command, bill_text(command->pool, &order->bill));
}

bool sk_redis_read_order(sk_cursor_t *values, int64_t event_id, const char *code, sk_order_t *order)
{
    *order = (sk_order_t){ .event_id = event_id, .state = SK_ORDER_WON, .holds_unit = true };
    apr_cpystrn(order->code, code, sizeof order->code);
    bool is_readable = true;
    SK_FOR_EACH_ORDER_FIELD (field) {
        const char *value = is_in(SK_PART_WHOLE, field) ? sk_cursor_text(values) : NULL;
        if (value && (*value || !(field->flags & SK_FIELD_OPTIONAL)))
            is_readable &= sk_order_field_set(order, field, value);
    }
    sk_redis_read_bill(sk_cursor_text(values), &order->bill);
    if (!order->id[0])
        order->state = SK_ORDER_WON;
    return is_readable;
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

void sk_redis_add_fingerprint(sk_command_t *command, const sk_buyer_t *buyer, int64_t event_id)
{
    uint64_t fingerprint = sk_buyer_fingerprint(buyer, event_id);
    sk_command_add_bytes(command, apr_pmemdup(command->pool, &fingerprint, sizeof fingerprint),
                         sizeof fingerprint);
}

static sk_outcome_t read_unit(sk_cursor_t report, int64_t event_id, sk_unit_t *unit)
{
    sk_unit_copy_t *copy = &unit->in_redis;
    *copy = (sk_unit_copy_t){ .listed = sk_cursor_integer(&report) };
    copy->free = sk_cursor_integer(&report);
    copy->taken = sk_cursor_left(&report) > 0;
    if (copy->taken) {
        copy->indexed = sk_cursor_integer(&report);
        sk_redis_read_order(&report, event_id, unit->code, &copy->order);
    }
    return sk_cursor_finish(&report, "a unit");
}

sk_outcome_t sk_redis_read_units(sk_redis_t *redis, apr_pool_t *pool, int64_t event_id,
                                 apr_array_header_t *units)
{
    if (units->nelts == 0)
        return SK_OK;
    sk_command_t *command = sk_command_script(pool, sk_lua_read_units);
    sk_command_add_integer(command, event_id);
    sk_redis_add_order_names(command, SK_PART_WHOLE);
    for (int i = 0; i < units->nelts; i++)
        sk_command_add(command, APR_ARRAY_IDX(units, i, sk_unit_t).code);
    const redisReply *reply;
    SK_TRY(sk_redis_call(redis, command, &reply));
    sk_cursor_t reports = sk_cursor_over(reply);
    for (int i = 0; i < units->nelts; i++)
        SK_TRY(read_unit(sk_cursor_array(&reports), event_id, &APR_ARRAY_IDX(units, i, sk_unit_t)));
    return sk_cursor_finish(&reports, "the list of units");
}
