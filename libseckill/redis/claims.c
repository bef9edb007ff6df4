#include "redis/claims.h"

#include "lua_scripts.h"
#include "redis/orders.h"

#include <apr_strings.h>
#include <stdlib.h>
#include <string.h>

#define SEQUENCE_BITS 16

sk_last_verdict_t sk_last_verdict_of(const char *stream_id)
{
    char *dash;
    uint64_t ms = strtoull(stream_id, &dash, 10),
             sequence = *dash ? strtoull(dash + 1, NULL, 10) : 0;
    return sequence >> SEQUENCE_BITS ? 0 : ms << SEQUENCE_BITS | sequence;
}

void sk_last_verdict_add(sk_command_t *command, sk_last_verdict_t verdict)
{
    sk_command_add_integer(command, (int64_t)(verdict >> SEQUENCE_BITS));
    sk_command_add_integer(command, (int64_t)(verdict % (1U << SEQUENCE_BITS)));
}

void sk_claims_add_seen(sk_command_t *command, const sk_log_position_t *seen)
{
    sk_command_add_integer(command, seen->generation);
    sk_command_add_integer(command, seen->size);
    sk_command_add_integer(command, seen->line_changes);
}

static void add_claims(sk_command_t *command, sk_claims_t *claims)
{
    /* New for every call. If Redis lost the first call's claim after MySQL had stored it, a repeat
     * under the same id would take another unit, and one order would name two. */
    char(*ids)[SK_TOKEN_SIZE] = apr_palloc(command->pool, claims->count * sizeof *ids);
    sk_random_tokens(ids, claims->count);
    sk_redis_add_order_names(command, SK_PART_CLAIM);
    for (size_t i = 0; i < claims->count; i++) {
        sk_order_t *claim = claims->orders[i];
        memcpy(claim->id, ids[i], sizeof claim->id);
        sk_redis_add_order(command, SK_PART_CLAIM, claim);
        sk_redis_add_fingerprint(command, &claim->buyer, claims->event_id);
    }
}

static sk_command_t *compose(apr_pool_t *pool, sk_claims_t *claims)
{
    sk_command_t *command =
        sk_command_script(pool, claims->find_only ? sk_lua_find_orders : sk_lua_claim);
    sk_last_verdict_add(command, claims->last_verdict);
    sk_command_add_integer(command, claims->event_id);
    sk_claims_add_seen(command, &claims->seen);
    if (!claims->find_only)
        sk_command_add_integer(command, claims->are_offers);
    sk_redis_add_order_names(command, SK_PART_WHOLE);
    if (!claims->find_only)
        add_claims(command, claims);
    for (size_t i = 0; claims->find_only && i < claims->count; i++)
        sk_command_add(command, claims->orders[i]->buyer.key);
    return command;
}

static sk_outcome_t read_answer(const redisReply *answer, int64_t event_id, int64_t now_ms,
                                sk_order_t *order)
{
    if (answer->type == REDIS_REPLY_ARRAY) {
        sk_cursor_t fields = sk_cursor_over(answer);
        const char *code = sk_cursor_text(&fields);
        if (!sk_redis_read_order(&fields, event_id, code, order))
            return sk_fail(SK_UNAVAILABLE,
                           "Redis's copy of order %s is damaged. Run seckill-reconciler --full.",
                           order->id);
        return sk_cursor_finish(&fields, "an order");
    }
    if (answer->type == REDIS_REPLY_STRING) {
        apr_cpystrn(order->code, answer->str, sizeof order->code);
        order->event_id = event_id;
        order->state = SK_ORDER_QUEUED;
        order->holds_unit = true;
        order->version = 0;
        order->is_offer = false;        /* nobody waits for the answer to an offer */
        order->bill = (sk_bill_t){ 0 }; /* an order that has one is looked up after its verdict */
        order->claimed_at_ms = now_ms;
    } else {
        order->id[0] = '\0';
    }
    return SK_OK;
}

sk_outcome_t sk_claims_read_result(const redisReply *reply, size_t count,
                                   sk_claims_result_t *result, redisReply ***answers)
{
    sk_cursor_t fields = sk_cursor_over(reply);
    result->refusal = sk_outcome_named(sk_cursor_text(&fields));
    result->queue_age_ms = sk_cursor_integer(&fields);
    apr_cpystrn(result->verdict_id, sk_cursor_text(&fields), sizeof result->verdict_id);
    result->now_ms = sk_cursor_integer(&fields);
    sk_cursor_t list = sk_cursor_array(&fields);
    SK_TRY(sk_cursor_finish(&fields, "a batch of buyers"));
    if (sk_cursor_left(&list) != count)
        return sk_fail(SK_UNAVAILABLE, "The script did not answer every buyer.");
    *answers = list.array->element;
    return SK_OK;
}

sk_outcome_t sk_claims_own_refusal(const redisReply *answer)
{
    return answer->type == REDIS_REPLY_STATUS ? sk_outcome_named(answer->str) : SK_OK;
}

sk_outcome_t sk_claims_try(sk_redis_t *redis, apr_pool_t *pool, sk_claims_t *claims,
                           sk_claims_result_t *result)
{
    const redisReply *reply;
    redisReply **answers;
    SK_TRY(sk_redis_call(redis, compose(pool, claims), &reply));
    SK_TRY(sk_claims_read_result(reply, claims->count, result, &answers));
    for (size_t i = 0; i < claims->count; i++) {
        claims->refusals[i] = sk_claims_own_refusal(answers[i]);
        SK_TRY(read_answer(answers[i], claims->event_id, result->now_ms, claims->orders[i]));
    }
    return SK_OK;
}
