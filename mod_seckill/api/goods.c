/* The catalogue, for buyers. All from shared memory. */
#include "api/api.h"
#include "api/offers.h"
#include "crew/catalogue_refresh.h"
#include "http/etag.h"
#include "shm/node.h"

#include <apr_strings.h>

#define CACHE_CONTROL "public, max-age=0, must-revalidate"

static void describe_offer(json_object *object, const sk_listing_t *offer, int64_t now_ms)
{
    const sk_terms_t *terms = &offer->terms;
    sk_json_set_integer(object, "id", terms->id);
    sk_json_set_integer(object, "effectOn", terms->effect_on_ms);
    sk_json_set_integer(object, "duration", terms->duration_ms);
    sk_json_set_integer(object, "price", terms->price);
    sk_json_set_text(object, "currency", terms->currency);
    sk_json_set_text(object, "state",
                     sk_event_state_name(sk_terms_refusal(terms, &offer->totals, now_ms)));
}

static void describe(json_object *object, const sk_item_t *item, const sk_offers_t *offers)
{
    sk_item_describe(item, object);
    json_object *events = sk_json_add_array(object, "events");
    for (int i = 0; i < offers->count; i++)
        if (offers->listings[i].terms.goods_id == item->id)
            describe_offer(sk_json_append_object(events), &offers->listings[i], offers->now_ms);
}

static void render_goods(json_object *reply, const sk_offers_t *offers, const void *context)
{
    (void)context;
    json_object *goods = sk_json_add_array(reply, "goods");
    for (sk_item_t item = { 0 }; sk_catalogue_seek(&sk_node->catalogue, item.id + 1, &item);)
        describe(sk_json_append_object(goods), &item, offers);
}

sk_outcome_t sk_api_goods(sk_request_t *request)
{
    sk_offers_t offers;
    SK_TRY(sk_catalogue_await());
    SK_TRY(sk_offers_list(request->pool, &offers));
    sk_etag_send(request, sk_offers_document(&offers, "goods", render_goods, NULL), CACHE_CONTROL);
    return SK_OK;
}

static bool find_item(int64_t id, sk_item_t *item)
{
    return sk_catalogue_seek(&sk_node->catalogue, id, item) && item->id == id;
}

/* The item is read again. The handler's copy may be older than the document's version, and would
 * then be kept as if it were current. */
static void render_item(json_object *reply, const sk_offers_t *offers, const void *context)
{
    const sk_item_t *found = context;
    sk_item_t latest;
    describe(reply, find_item(found->id, &latest) ? &latest : found, offers);
}

sk_outcome_t sk_api_item(sk_request_t *request)
{
    int64_t id;
    SK_TRY(sk_request_target_id(request, &id));
    SK_TRY(sk_catalogue_await());
    sk_item_t item;
    if (!find_item(id, &item))
        return sk_refuse(SK_NOT_FOUND, "no_item", "There is no such item.");
    sk_offers_t offers;
    SK_TRY(sk_offers_list(request->pool, &offers));
    const char *name = apr_pstrcat(request->pool, "goods/", apr_off_t_toa(request->pool, id), NULL);
    sk_etag_send(request, sk_offers_document(&offers, name, render_item, &item), CACHE_CONTROL);
    return SK_OK;
}
