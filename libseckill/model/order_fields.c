#include "model/order_fields.h"

#include "base/text.h"

#include <apr_strings.h>

const sk_order_field_t sk_order_fields[] = {
#define FIELD_ROW(column, hash_name, member, kind, flags) \
    { column,                                             \
      hash_name,                                          \
      offsetof(sk_order_t, member),                       \
      sizeof((sk_order_t *)0)->member,                    \
      SK_ORDER_FIELD_##kind,                              \
      flags },
    SK_ORDER_FIELDS(FIELD_ROW){ 0 }
};

static const void *member_of(const sk_order_t *order, const sk_order_field_t *field)
{
    return (const char *)order + field->offset;
}

int64_t sk_order_field_integer(const sk_order_t *order, const sk_order_field_t *field)
{
    return *(const int64_t *)member_of(order, field);
}

const char *sk_order_field_text(const sk_order_t *order, const sk_order_field_t *field)
{
    return field->kind == SK_ORDER_FIELD_STATE ? sk_order_state_name(order->state)
                                               : member_of(order, field);
}

bool sk_order_field_is_blank(const sk_order_t *order, const sk_order_field_t *field)
{
    return field->kind == SK_ORDER_FIELD_INTEGER ? sk_order_field_integer(order, field) == 0
                                                 : !*sk_order_field_text(order, field);
}

bool sk_order_field_set(sk_order_t *order, const sk_order_field_t *field, const char *value)
{
    void *member = (char *)order + field->offset;
    if (field->kind == SK_ORDER_FIELD_STATE)
        return sk_order_state_parse(value, member);
    if (field->kind == SK_ORDER_FIELD_INTEGER) {
        *(int64_t *)member = 0;
        return sk_text_to_integer(value, INT64_MIN, INT64_MAX, member);
    }
    const char *end = apr_cpystrn(member, value, field->size);
    return value[end - (const char *)member] == '\0';
}
