#include "delivery/compose.h"

#include "config.h"
#include "base/json.h"
#include "format/template.h"
#include "base/times.h"
#include "system/clock.h"

#include <apr_strings.h>
#include <time.h>

static void address_sms(apr_pool_t *pool, const char *phone, const char *text, sk_post_t *post)
{
    const sk_sms_config_t *sms = &sk_config.sms;
    const sk_template_value_t secret[] = { { "secret", sms->secret }, { 0 } };
    const sk_template_value_t values[] = {
        { "phone", phone }, { "digits", phone + 1 }, { "text", text }, secret[0], { 0 }
    };
    post->url = sk_template_fill(pool, sms->url, SK_TEMPLATE_URL, values);
    if (sms->header)
        APR_ARRAY_PUSH(post->headers, const char *) =
            sk_template_fill(pool, sms->header, SK_TEMPLATE_PLAIN, secret);
    if (!sms->body)
        return;
    bool is_json = sms->body[0] == '{' || sms->body[0] == '[';
    post->body =
        sk_template_fill(pool, sms->body, is_json ? SK_TEMPLATE_JSON : SK_TEMPLATE_URL, values);
    sk_post_add_header(post, "Content-Type",
                       is_json ? "application/json" : "application/x-www-form-urlencoded");
}

static void compose_sms(apr_pool_t *pool, const sk_message_t *message, sk_post_t *post)
{
    const sk_order_t *order = &message->order;
    if (!sk_order_can_be_texted(order))
        return;
    const sk_template_value_t values[] = {
        { "code", order->code }, { "desc", message->description }, { "order", order->id }, { 0 }
    };
    address_sms(pool, order->buyer.phone,
                sk_template_fill(pool, sk_config.sms.template, SK_TEMPLATE_PLAIN, values), post);
}

/* Seconds are cut off, so that nobody is told a later time than the real one. */
static const char *local_time(apr_pool_t *pool, int64_t ms)
{
    struct tm parts;
    char text[32];
    size_t size = strftime(text, sizeof text, "%Y-%m-%d %H:%M UTC%z",
                           localtime_r(&(time_t){ ms / 1000 }, &parts));
    return apr_pstrmemdup(pool, text, size);
}

/* An offer that has been paid meanwhile has another message, with its code. */
static void compose_offer(apr_pool_t *pool, const sk_message_t *message, sk_post_t *post)
{
    const sk_order_t *order = &message->order;
    if (!sk_order_can_be_offered_by_text(order, sk_clock_wall_ms()))
        return;
    const sk_template_value_t values[] = {
        { "deadline", local_time(pool, order->bill.pay_by_ms) },
        { "payUrl", sk_config_pay_url(pool, order) },
        { "amount", sk_currency_major_units(pool, order->bill.price, order->bill.currency) },
        { "currency", order->bill.currency },
        { "desc", message->description },
        { "event", apr_off_t_toa(pool, order->event_id) },
        { "order", order->id },
        { 0 }
    };
    address_sms(pool, order->buyer.phone,
                sk_template_fill(pool, sk_config.sms.offer_template, SK_TEMPLATE_PLAIN, values),
                post);
}

static void compose_verification(apr_pool_t *pool, const sk_message_t *message, sk_post_t *post)
{
    const sk_template_value_t values[] = { { "code", message->verification.code }, { 0 } };
    address_sms(pool, message->verification.phone,
                sk_template_fill(pool, sk_config.sms.verify_template, SK_TEMPLATE_PLAIN, values),
                post);
}

/* It tells of the order as it was at that change, so that every attempt sends the same. */
static const char *webhook_body(apr_pool_t *pool, const sk_message_t *message)
{
    sk_order_t order = message->order;
    /* News of a payment has no version of the order. An old state under the present version would
     * overwrite the shop's newer one. */
    if (!message->payment_news)
        order.state = message->order_state;
    order.holds_unit =
        sk_order_is_live(&order) || (order.holds_unit && order.state == SK_ORDER_CANCELLED);
    order.version = message->order_version ? message->order_version : order.version;
    char timestamp[SK_INSTANT_TEXT_SIZE];
    sk_instant_format(message->created_at_ms, timestamp);
    json_object *body = sk_json_object(pool);
    sk_json_set_text(
        body, "type",
        message->payment_news
            ? apr_pstrcat(pool, "payment.", message->payment_news, NULL)
            : apr_pstrcat(pool, "order.",
                          message->changed ? message->changed : sk_order_state_name(order.state),
                          NULL));
    sk_json_set_text(body, "timestamp", timestamp);
    json_object *data = sk_json_add_object(body, "data");
    sk_order_describe(&order, data);
    sk_shipment_describe(&message->shipment, data);
    if (message->payment_json)
        json_object_object_add(data, "payment", json_tokener_parse(message->payment_json));
    return sk_json_text(body);
}

static void compose_webhook(apr_pool_t *pool, const sk_message_t *message, sk_post_t *post)
{
    const char *id = apr_psprintf(pool, "msg_%s_%" APR_INT64_T_FMT, message->order.id, message->id);
    const char *timestamp = apr_off_t_toa(pool, sk_clock_wall_ms() / 1000);
    post->url = sk_config.webhook_url;
    post->body = webhook_body(pool, message);
    sk_post_add_header(post, "Content-Type", "application/json");
    sk_post_add_header(post, "webhook-id", id);
    sk_post_add_header(post, "webhook-timestamp", timestamp);
    sk_post_add_header(post, "webhook-signature",
                       sk_webhook_sign(pool, &sk_config.webhook_key, id, timestamp, post->body,
                                       strlen(post->body)));
}

sk_post_t sk_compose(apr_pool_t *pool, sk_channel_t channel, const sk_message_t *message)
{
    sk_post_t post = sk_post_make(pool, NULL, NULL);
    if (message->verification.phone)
        compose_verification(pool, message, &post);
    else if (channel == SK_CHANNEL_SMS && message->order_state == SK_ORDER_UNPAID)
        compose_offer(pool, message, &post);
    else if (channel == SK_CHANNEL_SMS)
        compose_sms(pool, message, &post);
    else if (message->order.id[0])
        compose_webhook(pool, message, &post);
    return post;
}
