/* What is sent out about an order, or to verify a phone. */
#pragma once

#include "model/order.h"

typedef enum {
    SK_CHANNEL_SMS,
    SK_CHANNEL_WEBHOOK,
    SK_CHANNEL_COUNT
} sk_channel_t;

typedef struct {
    bool on[SK_CHANNEL_COUNT];
} sk_channels_t;

typedef struct {
    int64_t id;
    int64_t created_at_ms;
    int attempts;          /* including the one under way */
    int64_t order_version; /* 0 if somebody asked for it */
    sk_order_state_t order_state;
    sk_order_t order;        /* as it is now */
    const char *description; /* of its event */
    struct {
        const char *phone; /* NULL unless the message is for a verification that is still open */
        const char *code;
    } verification;
} sk_message_t;

const char *sk_channel_name(sk_channel_t channel);

/* How long to wait after this many failed attempts. */
int64_t sk_message_back_off_ms(int attempts);
