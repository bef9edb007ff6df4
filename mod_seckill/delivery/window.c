#include "delivery/window.h"

#include "config.h"
#include "delivery/compose.h"
#include "shm/outage.h"
#include "system/pool.h"

#include <apr_strings.h>

#define SLOTS_PER_LANE 32

typedef struct {
    apr_pool_t *pool; /* of its request; NULL while the slot is free */
    sk_lane_t lane;
    int64_t message_id;
    int attempts;
} slot_t;

struct sk_window {
    apr_pool_t *pool;
    sk_channel_t channel;
    sk_poster_t *poster;
    apr_array_header_t *deliveries;
    slot_t slots[SK_LANE_COUNT][SLOTS_PER_LANE];
    int used[SK_LANE_COUNT];
    int failures_until_outage; /* 0 unless the last answer was a failure */
};

sk_window_t *sk_window_make(apr_pool_t *pool, sk_channel_t channel, apr_array_header_t *deliveries)
{
    sk_window_t *window = apr_pcalloc(pool, sizeof *window);
    window->pool = pool;
    window->channel = channel;
    window->poster = sk_poster_make(pool);
    window->deliveries = deliveries;
    return window;
}

int sk_window_room(const sk_window_t *window, sk_lane_t lane)
{
    return SLOTS_PER_LANE - window->used[lane];
}

static int count_used(const sk_window_t *window)
{
    int count = 0;
    for (sk_lane_t lane = 0; lane < SK_LANE_COUNT; lane++)
        count += window->used[lane];
    return count;
}

bool sk_window_is_empty(const sk_window_t *window)
{
    return count_used(window) == 0;
}

static void vacate(sk_window_t *window, slot_t *slot, sk_delivery_t delivery)
{
    delivery.message_id = slot->message_id;
    APR_ARRAY_PUSH(window->deliveries, sk_delivery_t) = delivery;
    apr_pool_destroy(slot->pool);
    slot->pool = NULL;
    window->used[slot->lane]--;
}

static sk_delivery_t failure(const slot_t *slot, const char *error)
{
    sk_delivery_t delivery = {
        .state = slot->attempts < sk_config.delivery_attempts ? "pending" : "failed",
        .retry_in_ms = sk_message_back_off_ms(slot->attempts),
    };
    apr_cpystrn(delivery.error, error, sizeof delivery.error);
    return delivery;
}

void sk_window_send(sk_window_t *window, sk_lane_t lane, const sk_message_t *message)
{
    slot_t *slot = window->slots[lane];
    while (slot->pool)
        slot++;
    *slot = (slot_t){ sk_pool_make(window->pool), lane, message->id, message->attempts };
    window->used[lane]++;
    sk_post_t post = sk_compose(slot->pool, window->channel, message);
    if (post.url)
        sk_poster_start(window->poster, slot->pool, &post, sk_config.delivery_timeout_ms, slot);
    else
        vacate(window, slot, (sk_delivery_t){ .state = "dropped" });
}

/* A gateway that refuses one bad number at once, while it works on 31 good ones, is not down. So an
 * outage takes as many failures in a row as there were requests out at the first of them. */
static void judge_receiver(sk_window_t *window, const char *error)
{
    sk_outage_t outage = sk_outage_of_channel(window->channel);
    if (!error) {
        window->failures_until_outage = 0;
        sk_outage_end(outage);
        return;
    }
    if (window->failures_until_outage == 0)
        window->failures_until_outage = count_used(window);
    if (--window->failures_until_outage == 0) {
        sk_fail(SK_UNAVAILABLE, "%s", error);
        sk_outage_begin(outage);
    }
}

void sk_window_run(sk_window_t *window, int64_t wait_ms)
{
    sk_poster_run(window->poster, wait_ms);
    for (sk_post_result_t result; sk_poster_next_result(window->poster, &result);) {
        slot_t *slot = result.baton;
        judge_receiver(window, result.error);
        vacate(window, slot,
               result.error ? failure(slot, result.error) : (sk_delivery_t){ .state = "sent" });
    }
}

void sk_window_abandon(sk_window_t *window, const char *error)
{
    for (sk_lane_t lane = 0; lane < SK_LANE_COUNT; lane++)
        for (slot_t *slot = window->slots[lane]; window->used[lane] > 0; slot++)
            if (slot->pool)
                vacate(window, slot, failure(slot, error));
}
