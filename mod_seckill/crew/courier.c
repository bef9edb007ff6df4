/* Sends what is in the outbox. Each channel has its own courier, so that a dead shop delays no SMS,
 * and neither has anything to do with a claim's way. */
#include "config.h"
#include "crew/crew.h"
#include "crew/connections.h"
#include "delivery/compose.h"
#include "mysql/outbox.h"
#include "shm/outage.h"
#include "system/clock.h"

#define MESSAGES_AT_ONCE 32
#define LEASE_MARGIN_MS 5000
#define POLL_PERIOD_MS 250
#define FAILING_PERIOD_MS 1000
#define LAST_ANSWERS_WAIT_MS 1000

typedef struct {
    sk_channel_t channel;
    sk_poster_t *poster;
    sk_delivery_t deliveries[MESSAGES_AT_ONCE];
    char errors[MESSAGES_AT_ONCE][128];
    int count; /* of deliveries that MySQL has yet to hear of */
    int64_t rest_ms;
} courier_t;

/* When Apache restarts, requests under way get a moment to finish. One that is cut off may have
 * arrived all the same, and the next courier would send it again. */
static bool carry_on(void)
{
    static _Thread_local int64_t deadline_ms;
    if (!deadline_ms && !sk_crew_is_on_duty())
        deadline_ms = sk_clock_steady_ms() + LAST_ANSWERS_WAIT_MS;
    return !deadline_ms || sk_clock_steady_ms() < deadline_ms;
}

static void note(courier_t *courier, const sk_message_t *message, const sk_post_t *post)
{
    char *error = courier->errors[courier->count];
    snprintf(error, sizeof *courier->errors, "%s", post->error ? post->error : "");
    sk_delivery_t delivery = { message->id, post->url ? "sent" : "dropped", 0, error };
    if (post->error) {
        delivery.state = message->attempts < sk_config.delivery_attempts ? "pending" : "failed";
        delivery.retry_in_ms = sk_message_back_off_ms(message->attempts);
    }
    courier->deliveries[courier->count++] = delivery;
}

static void note_health(courier_t *courier, const sk_post_t *posts, int count)
{
    sk_outage_t outage = sk_outage_of_channel(courier->channel);
    const char *error = NULL;
    for (int i = 0; i < count; i++) {
        if (posts[i].url && !posts[i].error) {
            sk_outage_end(outage);
            return;
        }
        error = posts[i].error ? posts[i].error : error;
    }
    if (error) {
        sk_fail(SK_UNAVAILABLE, "%s", error);
        sk_outage_begin(outage);
        courier->rest_ms = FAILING_PERIOD_MS;
    }
}

static sk_outcome_t send_due(const sk_stores_t *stores, apr_pool_t *pool, void *baton)
{
    courier_t *courier = baton;
    apr_array_header_t *taken;
    SK_TRY(sk_outbox_take(stores->mysql, pool, courier->channel, MESSAGES_AT_ONCE,
                          sk_config.delivery_timeout_ms + LEASE_MARGIN_MS, &taken));
    const sk_message_t *messages = (const sk_message_t *)taken->elts;
    sk_post_t posts[MESSAGES_AT_ONCE];
    for (int i = 0; i < taken->nelts; i++)
        posts[i] = sk_compose(pool, courier->channel, &messages[i]);
    sk_poster_send(courier->poster, pool, posts, taken->nelts, sk_config.delivery_timeout_ms,
                   carry_on);
    for (int i = 0; i < taken->nelts; i++)
        note(courier, &messages[i], &posts[i]);
    courier->rest_ms = taken->nelts ? 0 : POLL_PERIOD_MS;
    note_health(courier, posts, taken->nelts);
    return SK_OK;
}

static sk_outcome_t finish(const sk_stores_t *stores, apr_pool_t *pool, void *baton)
{
    courier_t *courier = baton;
    SK_TRY(sk_outbox_finish(stores->mysql, pool, courier->deliveries, courier->count));
    courier->count = 0;
    return SK_OK;
}

static void run(apr_pool_t *pool, sk_channel_t channel)
{
    if (!sk_config_channels().on[channel])
        return;
    sk_connections_t connections = sk_connections_make(pool);
    courier_t courier = { .channel = channel, .poster = sk_poster_make(pool) };
    while (sk_crew_rest(courier.rest_ms)) {
        courier.rest_ms = FAILING_PERIOD_MS;
        if (courier.count == 0)
            sk_connections_run(&connections, send_due, &courier);
        if (courier.count > 0)
            sk_connections_run(&connections, finish, &courier);
    }
}

void sk_sms_courier_run(apr_pool_t *pool)
{
    run(pool, SK_CHANNEL_SMS);
}

void sk_webhook_courier_run(apr_pool_t *pool)
{
    run(pool, SK_CHANNEL_WEBHOOK);
}
