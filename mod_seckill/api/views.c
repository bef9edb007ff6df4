#include "api/views.h"

#include "shm/node.h"

void sk_view_event(json_object *object, const sk_terms_t *terms, const sk_blurb_t *blurb,
                   const sk_totals_t *totals, int64_t now_ms)
{
    sk_json_set_integer(object, "id", terms->id);
    sk_json_set_integer(object, "effectOn", terms->effect_on_ms);
    sk_json_set_integer(object, "duration", terms->duration_ms);
    sk_json_set_text(object, "state", sk_event_state_name(sk_terms_refusal(terms, totals, now_ms)));
    sk_json_set_text(object, "reveal", terms->reveal_by_sms ? "sms" : "reply");
    if (!blurb)
        return;
    sk_json_set_text(object, "desc", blurb->description);
    sk_json_set_text(object, "image", blurb->image);
    sk_json_set_text(object, "cid", blurb->cid);
}

void sk_view_append_listed(json_object *array, int64_t event_id, const char *cid, int64_t now_ms)
{
    sk_board_head_t head;
    sk_listing_t listing;
    sk_blurb_t blurb;
    if (sk_board_find(&sk_node->board, event_id, &head, &listing, &blurb) &&
        listing.terms.version && (!*cid || strcmp(cid, blurb.cid) == 0))
        sk_view_event(sk_json_append_object(array), &listing.terms, &blurb, &listing.totals,
                      now_ms);
}

void sk_view_event_status(json_object *object, const sk_event_t *event, const sk_totals_t *totals,
                          int64_t now_ms)
{
    sk_view_event(object, &event->terms, &event->blurb, totals, now_ms);
    sk_json_set_integer(object, "batch", event->terms.batch);
    sk_json_set_boolean(object, "closed", event->terms.closed);
    sk_json_set_integer(object, "stock", totals->stock);
    sk_json_set_integer(object, "free", totals->free);
    sk_json_set_integer(object, "queued", totals->queued);
    sk_json_set_integer(object, "sold", totals->sold);
    sk_json_set_integer(object, "void", totals->voided);
}

sk_outcome_t sk_view_order(json_object *object, const sk_order_t *order, const sk_terms_t *terms,
                           const sk_buyer_t *asker)
{
    SK_TRY(sk_order_disclose(order, asker));
    if (sk_order_shows_code(order, terms, asker))
        sk_json_set_text(object, "coupon", order->code);
    else if (sk_order_can_be_texted(order))
        sk_json_set_boolean(object, "sent", true);
    sk_json_set_text(object, "order", order->id);
    sk_json_set_text(object, "state", sk_order_state_name(order->state));
    return SK_OK;
}
