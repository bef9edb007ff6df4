/* A sliding window over one channel's messages: a slot is free again as soon as its own request has
 * been answered, so a slow answer delays no other message. Each lane has its own slots, so a
 * verification code finds one while a slow gateway has all the routine ones. It also judges whether
 * the receiver is down, and notes when it has asked for a rest. One thread at a time. */
#pragma once

#include "model/message.h"

#include <apr_tables.h>

typedef struct sk_window sk_window_t;

/* The window appends an sk_delivery_t to deliveries for each message that leaves it. */
sk_window_t *sk_window_make(apr_pool_t *pool, sk_channel_t channel, apr_array_header_t *deliveries);

int sk_window_room(const sk_window_t *window, sk_lane_t lane);
bool sk_window_is_empty(const sk_window_t *window);

/* On the steady clock: the receiver wants nothing of this lane before then. */
int64_t sk_window_rests_until_ms(const sk_window_t *window, sk_lane_t lane);

/* The lane must have room. Nothing refers to the message afterwards. False if it took no request.
 */
bool sk_window_send(sk_window_t *window, sk_lane_t lane, const sk_message_t *message);

/* Sends and receives for wait_ms, or until the window is empty. */
void sk_window_run(sk_window_t *window, int64_t wait_ms);

/* Ends every request that has no answer yet, as a failed attempt. */
void sk_window_abandon(sk_window_t *window, const char *error);
