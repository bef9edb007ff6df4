#include "api/ask.h"

#include "config.h"
#include "crew/waiters.h"
#include "shm/outage.h"
#include "system/clock.h"

sk_outcome_t sk_ask(const sk_ask_t *ask, sk_snapshot_t *snapshot, sk_order_t *order)
{
    int64_t timeout_ms = sk_waiters_longest_wait_ms() + sk_config.redis.timeout_ms + SK_PATIENCE_MS;
    for (int64_t give_up_ms = 0;;) {
        if (sk_outage_is_on(SK_OUTAGE_REDIS))
            return SK_UNAVAILABLE;
        sk_answer_t answer;
        sk_batches_ask(&sk_node->batches, sk_node_slot, ask, timeout_ms, &answer);
        if (answer.outcome == SK_OK) {
            *order = answer.order;
            /* The address limit spares the winners in the filter. Sync would add this one within
             * 100 ms, but a second click may come sooner. */
            sk_filter_add(&sk_node->filter, sk_buyer_fingerprint(&ask->buyer, ask->event_id));
        }
        if (!answer.passing || (give_up_ms && sk_clock_steady_ms() >= give_up_ms))
            return answer.outcome;
        give_up_ms = give_up_ms ? give_up_ms : sk_clock_steady_ms() + SK_PATIENCE_MS;
        sk_clock_sleep_ms(SK_PATIENCE_STEP_MS);
        sk_outcome_t found = sk_gate_find(ask->event_id, snapshot, NULL);
        if (found == SK_ENDED && sk_gate_refusal(snapshot, &ask->buyer) != SK_OK)
            return ask->find_only ? SK_NO_ORDER : SK_ENDED;
        if (found != SK_OK) /* once it is closed, a winner's next try is answered from MySQL */
            return found == SK_ENDED ? SK_UNAVAILABLE : found;
    }
}
