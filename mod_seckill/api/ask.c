#include "api/ask.h"

#include "config.h"
#include "crew/waiters.h"
#include "shm/outage.h"
#include "system/clock.h"

static sk_outcome_t ask_patiently(const sk_ask_t *ask, sk_snapshot_t *snapshot, sk_answer_t *answer)
{
    int64_t timeout_ms = sk_waiters_longest_wait_ms() + sk_config.redis.timeout_ms + SK_PATIENCE_MS;
    for (int64_t give_up_ms = 0;;) {
        if (sk_outage_is_on(SK_OUTAGE_REDIS))
            return SK_UNAVAILABLE;
        sk_batches_ask(&sk_node->batches, sk_node_slot, ask, timeout_ms, answer);
        if (!answer->passing || (give_up_ms && sk_clock_steady_ms() >= give_up_ms))
            return answer->outcome;
        give_up_ms = give_up_ms ? give_up_ms : sk_clock_steady_ms() + SK_PATIENCE_MS;
        sk_clock_sleep_ms(SK_PATIENCE_STEP_MS);
        sk_outcome_t found = sk_gate_find(ask->event_id, snapshot, NULL);
        if (found == SK_ENDED && sk_ask_is_for_order(ask->kind) &&
            sk_gate_refusal(snapshot, &ask->buyer) != SK_OK)
            return ask->kind == SK_ASK_FIND_ORDER ? SK_NO_ORDER : SK_ENDED;
        if (found != SK_OK) /* once it is closed, a winner's next try is answered from MySQL */
            return found == SK_ENDED ? SK_UNAVAILABLE : found;
    }
}

static sk_outcome_t ask_for_order(const sk_ask_t *ask, sk_snapshot_t *snapshot, sk_order_t *order)
{
    sk_answer_t answer;
    SK_TRY(ask_patiently(ask, snapshot, &answer));
    *order = answer.order;
    /* The address limit spares the winners in the filter. Sync would add this one within 100 ms,
     * but a second click may come sooner. */
    sk_filter_add(&sk_node->filter, sk_buyer_fingerprint(&ask->buyer, ask->event_id));
    return SK_OK;
}

sk_outcome_t sk_ask_for_entry(const sk_ask_t *ask, sk_snapshot_t *snapshot, sk_entry_t *entry)
{
    sk_answer_t answer;
    SK_TRY(ask_patiently(ask, snapshot, &answer));
    *entry = answer.entry;
    return SK_OK;
}

/* Sets *has_order and *order if there is one under key, unless the asker owns the one in *order. */
static sk_outcome_t look_under(const char *key, const sk_ask_t *ask, sk_snapshot_t *snapshot,
                               sk_order_t *order, bool *has_order)
{
    if (*has_order && sk_order_is_owned_by(order, &ask->buyer))
        return SK_OK;
    sk_ask_t search = *ask;
    search.buyer = sk_buyer_under_key(&ask->buyer, key);
    search.kind = SK_ASK_FIND_ORDER;
    sk_outcome_t outcome = ask_for_order(&search, snapshot, order);
    *has_order |= outcome == SK_OK;
    return outcome == SK_NO_ORDER ? SK_OK : outcome;
}

/* A winner whom 1.0.0 stored under another form of their number would otherwise get a second unit.
 * One who won under several forms is shown the order that this browser owns. */
sk_outcome_t sk_ask(const sk_ask_t *ask, sk_snapshot_t *snapshot, sk_order_t *order)
{
    sk_phone_variants_t variants = sk_phone_variants(ask->buyer.key);
    bool has_order = false;
    for (int i = 0; i < variants.count; i++)
        SK_TRY(look_under(variants.phones[i], ask, snapshot, order, &has_order));
    return has_order ? look_under(ask->buyer.key, ask, snapshot, order, &has_order)
                     : ask_for_order(ask, snapshot, order);
}
