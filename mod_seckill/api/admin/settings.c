#include "api/admin/settings.h"

#include "config.h"
#include "base/times.h"
#include "mysql/goods.h"
#include "mysql/orders.h"

#include <apr_strings.h>

#define TIME_TEXT_MAX 64
#define PAY_WITHIN_MAX_MS (SK_MINUTE_MS * 60 * 24 * 30)

/* A parameter that is absent leaves *text NULL. */
static sk_outcome_t read_time_text(const sk_params_t *params, const char *name, const char **text)
{
    *text = NULL;
    return sk_params_text(params, name, TIME_TEXT_MAX, text);
}

static sk_outcome_t edit_times(const sk_params_t *params, sk_terms_t *terms)
{
    const char *effect_on, *duration;
    bool in_seconds = false;
    SK_TRY(read_time_text(params, "effectOn", &effect_on));
    SK_TRY(read_time_text(params, "duration", &duration));
    if (effect_on)
        SK_TRY(sk_instant_parse("effectOn", effect_on, &terms->effect_on_ms, &in_seconds));
    if (duration)
        SK_TRY(sk_duration_parse("duration", duration, in_seconds ? 1000 : 1, &terms->duration_ms));
    if (duration && terms->duration_ms == 0)
        return sk_fail(SK_BAD_REQUEST, "duration must be more than zero.");
    if (sk_terms_end_ms(terms) > SK_INSTANT_MAX_MS)
        return sk_fail(SK_BAD_REQUEST, "duration makes the event end after the year 9999.");
    return SK_OK;
}

/* choices ends with NULL. *value becomes the index of the one that is given. */
static sk_outcome_t edit_choice(const sk_params_t *params, const char *name,
                                const char *const *choices, const char *help, int64_t *value)
{
    const char *given = NULL;
    SK_TRY(sk_params_text(params, name, SK_BODY_MAX, &given));
    for (int64_t i = 0; given && choices[i]; i++)
        if (strcmp(given, choices[i]) == 0) {
            *value = i;
            return SK_OK;
        }
    return given ? sk_fail(SK_BAD_REQUEST, "%s must be %s.", name, help) : SK_OK;
}

static sk_outcome_t edit_reveal(const sk_params_t *params, sk_terms_t *terms)
{
    SK_TRY(edit_choice(params, "reveal", sk_reveal_names, "reply or sms", &terms->reveal_by_sms));
    if (terms->reveal_by_sms && sk_params_has(params, "reveal") && !sk_config.sms.url)
        return sk_fail(SK_BAD_REQUEST, "reveal=sms needs a gateway. Set SeckillSmsUrl first.");
    return SK_OK;
}

static sk_outcome_t edit_access(const sk_params_t *params, sk_terms_t *terms)
{
    SK_TRY(edit_choice(params, "buyer", sk_buyer_kind_names, "phone, account or apache",
                       &terms->buyer_kind));
    SK_TRY(edit_choice(params, "guard", sk_guard_names, "none, path or captcha", &terms->guard));
    if (terms->guard != SK_GUARD_NONE && !terms->secret[0])
        sk_random_tokens(&terms->secret, 1);
    return SK_OK;
}

static sk_outcome_t edit_price(const sk_params_t *params, sk_terms_t *terms)
{
    const char *pay_within;
    SK_TRY(sk_params_integer(params, "goods", 0, SK_EVENT_ID_MAX, &terms->goods_id));
    SK_TRY(sk_params_integer(params, "price", 0, SK_PRICE_MAX, &terms->price));
    SK_TRY(sk_params_currency(params, terms->currency));
    SK_TRY(read_time_text(params, "payWithin", &pay_within));
    if (!pay_within)
        return SK_OK;
    SK_TRY(sk_duration_parse("payWithin", pay_within, 1, &terms->pay_within_ms));
    if (terms->pay_within_ms < 1000 || terms->pay_within_ms > PAY_WITHIN_MAX_MS)
        return sk_fail(SK_BAD_REQUEST, "payWithin must be from 1s to 30d, such as 15m.");
    return SK_OK;
}

sk_outcome_t sk_settings_read(const sk_params_t *params, sk_event_t *event)
{
    sk_event_text_t *text = &event->text;
    SK_TRY(edit_times(params, &event->terms));
    SK_TRY(sk_params_integer(params, "batch", 1, SK_BATCH_MAX, &event->terms.batch));
    SK_TRY(edit_reveal(params, &event->terms));
    SK_TRY(edit_access(params, &event->terms));
    SK_TRY(edit_price(params, &event->terms));
    SK_TRY(sk_params_copy_text(params, "desc", text->description, sizeof text->description));
    SK_TRY(sk_params_copy_text(params, "image", text->image, sizeof text->image));
    return sk_params_copy_text(params, "cid", text->cid, sizeof text->cid);
}

/* A price means nothing apart from its currency, so the list price is not taken into another. */
static sk_outcome_t inherit_from_item(sk_request_t *request, sk_terms_t *terms)
{
    sk_item_t item;
    sk_outcome_t found =
        sk_goods_load(request->stores.mysql, request->pool, terms->goods_id, &item);
    if (found == SK_NOT_FOUND)
        return sk_fail(SK_BAD_REQUEST, "goods names no item. Create it with POST /admin/goods.");
    SK_TRY(found);
    if (!terms->currency[0])
        memcpy(terms->currency, item.currency, sizeof item.currency);
    if (terms->price || !item.price || sk_params_has(request->params, "price"))
        return SK_OK;
    if (strcmp(terms->currency, item.currency) != 0)
        return sk_fail(SK_BAD_REQUEST, "price is required, as the item's is in %s.", item.currency);
    terms->price = item.price;
    return SK_OK;
}

/* Under another kind of name, a winner could win again and would not find their order. */
static sk_outcome_t refuse_if_sold(sk_request_t *request, int64_t event_id)
{
    int64_t held;
    SK_TRY(sk_orders_count_held(request->stores.mysql, request->pool, event_id, &held));
    return held ? sk_fail(SK_CONFLICT, "buyer cannot change once the event has orders.") : SK_OK;
}

sk_outcome_t sk_settings_apply(sk_request_t *request, sk_event_t *event)
{
    sk_terms_t *terms = &event->terms;
    int64_t buyer_kind = terms->buyer_kind;
    if (terms->version == 0) {
        SK_TRY(sk_params_require(request->params, "effectOn"));
        SK_TRY(sk_params_require(request->params, "duration"));
    }
    SK_TRY(sk_settings_read(request->params, event));
    if (terms->goods_id && sk_params_has(request->params, "goods"))
        SK_TRY(inherit_from_item(request, terms));
    if (terms->price && !terms->currency[0])
        return sk_fail(SK_BAD_REQUEST, "currency is required with a price.");
    if (terms->reveal_by_sms && terms->buyer_kind == SK_BUYER_APACHE)
        return sk_fail(SK_BAD_REQUEST,
                       "reveal=sms needs a phone, which buyer=apache does not give.");
    return terms->buyer_kind == buyer_kind ? SK_OK : refuse_if_sold(request, terms->id);
}
