/* The catalogue, for buyers. All from shared memory. */
#include "api/api.h"
#include "crew/catalogue_refresh.h"
#include "gate.h"
#include "http/etag.h"

/* The coming and running events that sell an item, as an array of sk_snapshot_t. */
static sk_outcome_t list_offers(apr_pool_t *pool, apr_array_header_t **offers)
{
    apr_array_header_t *ids;
    int64_t now_ms;
    SK_TRY(sk_gate_list(pool, false, &ids, &now_ms));
    *offers = apr_array_make(pool, ids->nelts, sizeof(sk_snapshot_t));
    for (int i = 0; i < ids->nelts; i++) {
        sk_snapshot_t snapshot;
        sk_outcome_t found = sk_gate_find(APR_ARRAY_IDX(ids, i, int64_t), &snapshot, NULL);
        if (found == SK_UNAVAILABLE)
            return found;
        if (found == SK_OK && snapshot.listing.terms.goods_id)
            APR_ARRAY_PUSH(*offers, sk_snapshot_t) = snapshot;
    }
    return SK_OK;
}

static void describe_offer(json_object *object, const sk_snapshot_t *offer)
{
    const sk_terms_t *terms = &offer->listing.terms;
    sk_json_set_integer(object, "id", terms->id);
    sk_json_set_integer(object, "effectOn", terms->effect_on_ms);
    sk_json_set_integer(object, "duration", terms->duration_ms);
    sk_json_set_integer(object, "price", terms->price);
    sk_json_set_text(object, "currency", terms->currency);
    sk_json_set_text(object, "state", sk_event_state_name(sk_gate_state(offer)));
}

static void describe(json_object *object, const sk_item_t *item, const apr_array_header_t *offers)
{
    sk_item_describe(item, object);
    json_object *events = sk_json_add_array(object, "events");
    for (int i = 0; i < offers->nelts; i++) {
        const sk_snapshot_t *offer = &APR_ARRAY_IDX(offers, i, sk_snapshot_t);
        if (offer->listing.terms.goods_id == item->id)
            describe_offer(sk_json_append_object(events), offer);
    }
}

sk_outcome_t sk_api_goods(sk_request_t *request)
{
    apr_array_header_t *offers;
    SK_TRY(sk_catalogue_await());
    SK_TRY(list_offers(request->pool, &offers));
    json_object *goods = sk_json_add_array(sk_request_reply(request), "goods");
    for (sk_item_t item = { 0 }; sk_catalogue_seek(&sk_node->catalogue, item.id + 1, &item);)
        describe(sk_json_append_object(goods), &item, offers);
    sk_etag_send_reply(request);
    return SK_OK;
}

sk_outcome_t sk_api_item(sk_request_t *request)
{
    int64_t id;
    SK_TRY(sk_request_target_id(request, &id));
    SK_TRY(sk_catalogue_await());
    sk_item_t item;
    if (!sk_catalogue_seek(&sk_node->catalogue, id, &item) || item.id != id)
        return sk_fail(SK_NOT_FOUND, "There is no such item.");
    apr_array_header_t *offers;
    SK_TRY(list_offers(request->pool, &offers));
    describe(sk_request_reply(request), &item, offers);
    sk_etag_send_reply(request);
    return SK_OK;
}
