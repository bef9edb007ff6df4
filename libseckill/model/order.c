#include "model/order.h"

#include <sodium.h>
#include <string.h>

static const struct {
    const char *name;
    bool live;
} states[] = {
#define STATE_ROW(state, name, live) { name, live },
    SK_ORDER_STATES(STATE_ROW)
};

const char *sk_order_state_name(sk_order_state_t state)
{
    return states[state].name;
}

bool sk_order_state_parse(const char *name, sk_order_state_t *state)
{
    for (sk_order_state_t candidate = 0; candidate < SK_ORDER_STATE_COUNT; candidate++)
        if (strcmp(states[candidate].name, name) == 0) {
            *state = candidate;
            return true;
        }
    return false;
}

bool sk_order_is_live(const sk_order_t *order)
{
    return states[order->state].live;
}

void sk_order_accept(sk_order_t *claim)
{
    claim->state = SK_ORDER_WON;
    claim->version = 1;
}

void sk_order_reject(sk_order_t *order)
{
    order->holds_unit = order->state != SK_ORDER_QUEUED && sk_order_is_live(order);
    order->state = order->holds_unit ? SK_ORDER_CANCELLED : SK_ORDER_REFUSED;
    order->version++;
}

bool sk_order_is_owned_by(const sk_order_t *order, const sk_buyer_t *asker)
{
    return strlen(order->buyer.owner) == SK_OWNER_SIZE - 1 &&
           sodium_memcmp(order->buyer.owner, asker->owner, SK_OWNER_SIZE) == 0;
}

sk_outcome_t sk_order_disclose(const sk_order_t *order, const sk_buyer_t *asker)
{
    /* Whoever made a queued claim, its verdict may yet bring back an order of the asker's. */
    if (order->state == SK_ORDER_QUEUED)
        return SK_QUEUED;
    if (!sk_order_is_live(order))
        return SK_NO_ORDER;
    return sk_order_is_owned_by(order, asker) ? SK_OK : SK_ALREADY_WON;
}
