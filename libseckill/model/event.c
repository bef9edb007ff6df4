#include "model/event.h"

#include "base/json.h"
#include "base/text.h"
#include "base/times.h"

#include <apr_strings.h>
#include <string.h>

const char *const sk_buyer_kind_names[] = { "phone", "account", "apache", NULL };
const char *const sk_guard_names[] = { "none", "path", "captcha", NULL };
const char *const sk_reveal_names[] = { "reply", "sms", NULL };

#define INTEGER(name, shown_as) #name, shown_as, offsetof(sk_event_t, terms.name), 0, NULL
#define CHOICE(name, shown_as, choices) \
#name, shown_as, offsetof(sk_event_t, terms.name), 0, choices
#define TEXT(part, name, shown_as) \
#name, shown_as, offsetof(sk_event_t, part.name), sizeof((sk_event_t *)0)->part.name, NULL

const sk_event_field_t sk_event_fields[] = {
    { INTEGER(id, NULL) },
    { INTEGER(version, NULL) },
    { INTEGER(effect_on_ms, "effectOn") },
    { INTEGER(duration_ms, "duration") },
    { INTEGER(batch, "batch") },
    { INTEGER(stock, "stock") },
    { INTEGER(last_sequence, NULL) },
    { INTEGER(paused, "paused") },
    { INTEGER(closed, "closed") },
    { CHOICE(reveal_by_sms, "reveal", sk_reveal_names) },
    { CHOICE(buyer_kind, "buyer", sk_buyer_kind_names) },
    { CHOICE(guard, "guard", sk_guard_names) },
    { INTEGER(goods_id, "goods") },
    { INTEGER(price, "price") },
    { INTEGER(pay_within_ms, "payWithin") },
    { TEXT(terms, currency, "currency") },
    { TEXT(terms, salt, NULL) },
    { TEXT(terms, secret, NULL) },
    { TEXT(text, cid, "cid") },
    { TEXT(text, description, "desc") },
    { TEXT(text, image, "image") },
};
const size_t sk_event_field_count = sizeof sk_event_fields / sizeof *sk_event_fields;

const char *sk_event_get(const sk_event_t *event, const sk_event_field_t *field, apr_pool_t *pool)
{
    const void *member = (const char *)event + field->offset;
    if (field->text_size)
        return member;
    return apr_psprintf(pool, "%" APR_INT64_T_FMT, *(const int64_t *)member);
}

/* A number that names no choice, from an edit by hand, counts as the last and strictest. */
static int64_t nearest_choice(const char *const *choices, int64_t number)
{
    int64_t index = 0;
    while (index != number && choices[index + 1])
        index++;
    return index;
}

void sk_event_set(sk_event_t *event, const sk_event_field_t *field, const char *value)
{
    void *member = (char *)event + field->offset;
    if (field->text_size)
        apr_cpystrn(member, value, sk_text_prefix_size(value, field->text_size - 1) + 1);
    else if (field->choices)
        *(int64_t *)member = nearest_choice(field->choices, apr_atoi64(value));
    else
        *(int64_t *)member = apr_atoi64(value);
}

void sk_event_init(sk_event_t *event, int64_t id)
{
    *event = (sk_event_t){
        .terms = { .id = id, .batch = SK_BATCH_DEFAULT, .pay_within_ms = 15 * SK_MINUTE_MS }
    };
    sk_random_uuid(event->terms.salt);
}

/* Numbers are written as strings, which Lua passes on without rounding. */
const char *sk_event_encode(const sk_event_t *event, apr_pool_t *pool)
{
    json_object *object = sk_json_object(pool);
    for (size_t i = 0; i < sk_event_field_count; i++)
        sk_json_set_text(object, sk_event_fields[i].name,
                         sk_event_get(event, &sk_event_fields[i], pool));
    return sk_json_text(object);
}

bool sk_event_decode(sk_event_t *event, const char *json)
{
    memset(event, 0, sizeof *event);
    json_object *object = json_tokener_parse(json);
    for (size_t i = 0; i < sk_event_field_count; i++) {
        json_object *value = json_object_object_get(object, sk_event_fields[i].name);
        if (value)
            sk_event_set(event, &sk_event_fields[i], json_object_get_string(value));
    }
    json_object_put(object);
    return event->terms.id > 0;
}

static void add_value(json_object *object, const char *name, const sk_event_field_t *field,
                      const char *value)
{
    if (field->text_size)
        sk_json_set_text(object, name, value);
    else if (field->choices)
        sk_json_set_text(object, name, field->choices[apr_atoi64(value)]);
    else
        sk_json_set_integer(object, name, apr_atoi64(value));
}

json_object *sk_event_differences(const sk_event_t *before, const sk_event_t *after,
                                  apr_pool_t *pool)
{
    json_object *differences = sk_json_object(pool);
    for (size_t i = 0; i < sk_event_field_count; i++) {
        const sk_event_field_t *field = &sk_event_fields[i];
        const char *from = sk_event_get(before, field, pool),
                   *to = sk_event_get(after, field, pool);
        if (!field->shown_as || strcmp(from, to) == 0)
            continue;
        json_object *difference = sk_json_add_object(differences, field->shown_as);
        add_value(difference, "from", field, from);
        add_value(difference, "to", field, to);
    }
    return differences;
}

int sk_event_compare_ids(const void *left, const void *right)
{
    int64_t a = *(const int64_t *)left, b = *(const int64_t *)right;
    return (a > b) - (a < b);
}

int64_t sk_terms_end_ms(const sk_terms_t *terms)
{
    return terms->effect_on_ms + terms->duration_ms;
}

sk_outcome_t sk_terms_refusal(const sk_terms_t *terms, const sk_totals_t *totals, int64_t now_ms)
{
    if (terms->closed || now_ms >= sk_terms_end_ms(terms))
        return SK_ENDED;
    if (terms->paused)
        return SK_PAUSED;
    if (now_ms < terms->effect_on_ms || totals->stock == 0)
        return SK_NOT_STARTED;
    return totals->free == 0 ? SK_SOLD_OUT : SK_OK;
}

const char *sk_event_state_name(sk_outcome_t refusal)
{
    if (refusal == SK_OK)
        return "open";
    return refusal == SK_NOT_STARTED ? "scheduled" : sk_outcome_reason(refusal);
}
