/* The try step: a batch of buyers asks for units of one event. */
#pragma once

#include "model/order.h"
#include "redis/connection.h"

#define SK_CLAIMS_PER_CALL_MAX 500 /* holds Redis for a few milliseconds */
#define SK_STREAM_ID_SIZE 48

/* How much of an event's log of winners, and of its line, a node has seen. Redis must never have
 * less. */
typedef struct {
    int64_t generation;
    int64_t size;
    int64_t line_changes;
} sk_log_position_t;

void sk_claims_add_seen(sk_command_t *command, const sk_log_position_t *seen);

/* The id of the newest verdict that a node has acted on, as a number that grows; 0 for none. Redis
 * must still have it. */
typedef uint64_t sk_last_verdict_t;

sk_last_verdict_t sk_last_verdict_of(const char *stream_id);
void sk_last_verdict_add(sk_command_t *command, sk_last_verdict_t verdict);

typedef struct {
    sk_last_verdict_t last_verdict;
    int64_t event_id;
    sk_log_position_t seen;
    bool find_only;
    bool are_offers; /* the buyers are the head of the line, in its order */
    size_t count;
    /* In: the buyer of each. Out: that buyer's order, which has no id if there is none. */
    sk_order_t *orders[SK_CLAIMS_PER_CALL_MAX];
    sk_outcome_t
        refusals[SK_CLAIMS_PER_CALL_MAX]; /* out: one that is this buyer's alone, or SK_OK */
} sk_claims_t;

typedef struct {
    sk_outcome_t refusal; /* what a further buyer would be told, or SK_OK */
    int64_t queue_age_ms;
    int64_t now_ms;
    char verdict_id[SK_STREAM_ID_SIZE]; /* the verdicts on these claims come after it */
} sk_claims_result_t;

/* Reads what the scripts for a batch of claims or entries return, up to its count answers. */
sk_outcome_t sk_claims_read_result(const redisReply *reply, size_t count,
                                   sk_claims_result_t *result, redisReply ***answers);

/* The refusal in such an answer, or SK_OK. */
sk_outcome_t sk_claims_own_refusal(const redisReply *answer);

/* Safe to repeat: a buyer who has a claim gets it back. */
sk_outcome_t sk_claims_try(sk_redis_t *redis, apr_pool_t *pool, sk_claims_t *claims,
                           sk_claims_result_t *result);
