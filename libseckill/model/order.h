/* An order: one claim's hold on one unit. Before MySQL has it, it is a claim in state queued. */
#pragma once

#include "model/buyer.h"
#include "model/code.h"
#include "model/outcome.h"
#include "model/random.h"

#include <stdbool.h>

/* A live order stops its buyer from claiming again. */
#define SK_ORDER_STATES(ROW)       \
    /*  state, name, live */       \
    ROW(QUEUED, "queued", true)    \
    ROW(REFUSED, "refused", false) \
    ROW(WON, "won", true)          \
    ROW(CANCELLED, "cancelled", false)

typedef enum {
#define SK_ORDER_STATE_ENUM(state, name, live) SK_ORDER_##state,
    SK_ORDER_STATES(SK_ORDER_STATE_ENUM)
#undef SK_ORDER_STATE_ENUM
    SK_ORDER_STATE_COUNT
} sk_order_state_t;

typedef struct {
    char id[SK_TOKEN_SIZE]; /* the claim id; "" where there is no order */
    int64_t event_id;
    char code[SK_CODE_SIZE];
    sk_buyer_t buyer;
    sk_order_state_t state;
    bool holds_unit; /* an order that holds its unit and is not live has made it void */
    int64_t version; /* 0 while queued */
    int64_t claimed_at_ms;
} sk_order_t;

const char *sk_order_state_name(sk_order_state_t state);
bool sk_order_state_parse(const char *name, sk_order_state_t *state);
bool sk_order_is_live(const sk_order_t *order);

/* Turns a queued claim into the order that MySQL is asked to store. */
void sk_order_accept(sk_order_t *claim);

/* What is stored in place of an order that MySQL rejects: a refusal, or, where somebody may have
 * seen the code, a cancelled order that keeps the unit from being sold again. If that is
 * rejected too, a refusal follows it. */
void sk_order_reject(sk_order_t *order);

bool sk_order_is_owned_by(const sk_order_t *order, const sk_buyer_t *asker);

/* What asker is told of this order. Every route decides here whether a code is shown: only with
 * SK_OK. */
sk_outcome_t sk_order_disclose(const sk_order_t *order, const sk_buyer_t *asker);
