/* The stored fields of an order. MySQL's statements, the tr: hashes and the queue's lines are all
 * written and read by this one table, and the Lua scripts are handed its names with every call.
 *
 * To add a field, add a member to sk_order_t, a row here and a migration. */
#pragma once

#include "model/order.h"

#include <stddef.h>

enum {
    /* Each claim brings its own, and its line in the queue has it. Recorders of release 1.0.0 read
     * exactly these five, so another may join only where those are shut out. */
    SK_FIELD_IN_LINE = 1 << 0,
    SK_FIELD_CHANGES = 1 << 1,  /* a later version of the order may have another value */
    SK_FIELD_OPTIONAL = 1 << 2, /* its column's default is 0 or '' */
};

/* The hash's key has the event and the code, and its field "bill" packs the last three. */
#define SK_ORDER_FIELDS(ROW)                                                         \
    /*  column, name in the tr: hash, member, kind, flags */                         \
    ROW("claim_id", "order", id, TEXT, SK_FIELD_IN_LINE)                             \
    ROW("event_id", NULL, event_id, INTEGER, 0)                                      \
    ROW("code", NULL, code, TEXT, SK_FIELD_IN_LINE)                                  \
    ROW("buyer", "buyer", buyer.key, TEXT, SK_FIELD_IN_LINE)                         \
    ROW("phone", "phone", buyer.phone, TEXT, SK_FIELD_IN_LINE)                       \
    ROW("owner", "uid", buyer.owner, TEXT, SK_FIELD_IN_LINE)                         \
    ROW("state", "state", state, STATE, SK_FIELD_CHANGES)                            \
    ROW("version", "v", version, INTEGER, SK_FIELD_CHANGES)                          \
    ROW("claimed_at_ms", "at", claimed_at_ms, INTEGER, 0)                            \
    ROW("is_offer", "offer", is_offer, INTEGER, SK_FIELD_OPTIONAL)                   \
    ROW("price", NULL, bill.price, INTEGER, SK_FIELD_CHANGES | SK_FIELD_OPTIONAL)    \
    ROW("currency", NULL, bill.currency, TEXT, SK_FIELD_CHANGES | SK_FIELD_OPTIONAL) \
    ROW("pay_by_ms", NULL, bill.pay_by_ms, INTEGER, SK_FIELD_OPTIONAL)

typedef enum {
    SK_ORDER_FIELD_TEXT,
    SK_ORDER_FIELD_INTEGER, /* int64_t */
    SK_ORDER_FIELD_STATE,
} sk_order_field_kind_t;

typedef struct {
    const char *column;
    const char *hash_name; /* NULL where the hash has no field of its own for it */
    size_t offset;
    size_t size;
    sk_order_field_kind_t kind;
    unsigned flags;
} sk_order_field_t;

/* The row after the last has no column. */
extern const sk_order_field_t sk_order_fields[];

#define SK_FOR_EACH_ORDER_FIELD(field) \
    for (const sk_order_field_t *(field) = sk_order_fields; (field)->column; (field)++)

/* For an integer field. */
int64_t sk_order_field_integer(const sk_order_t *order, const sk_order_field_t *field);

/* For any other. The text lives as long as order. */
const char *sk_order_field_text(const sk_order_t *order, const sk_order_field_t *field);

bool sk_order_field_is_blank(const sk_order_t *order, const sk_order_field_t *field);

/* False if value is too long, or no number or state. A text is then cut, and a number is 0. */
bool sk_order_field_set(sk_order_t *order, const sk_order_field_t *field, const char *value);
