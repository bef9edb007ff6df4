/* The settle step: MySQL's verdicts go to Redis, and from there to the nodes where buyers wait. */
#pragma once

#include "redis/claims.h"
#include "redis/queue.h"

/* For a parcel of changes, which unlike claims belong to no one copy of their event. */
#define SK_ANY_GENERATION (-1)

/* An announcement is a run of claims' or entries' ids, each followed by one of these. */
typedef enum {
    SK_VERDICT_ACCEPTED = 'w', /* as it was queued, so the request need not ask Redis again */
    SK_VERDICT_ASK_AGAIN = 'a',
    SK_VERDICT_TAKEN_IN_GROUP = 'g', /* its buyer has an order or an entry elsewhere in the group */
} sk_verdict_t;

#define SK_VERDICT_SIZE (SK_TOKEN_DIGITS + 1)

/* The parcel's orders are MySQL's rows. behind, unless NULL, says why MySQL shows that Redis needs
 * a rebuild. *copied is false if the event is to be rebuilt, or has been since the parcel was made.
 * Safe to repeat, in any order. */
sk_outcome_t sk_verdicts_settle(sk_redis_t *redis, apr_pool_t *pool, const sk_parcel_t *parcel,
                                const char *behind, bool *copied);

/* Asks for the verdicts after this id. The socket becomes readable when some come, or soon. */
sk_outcome_t sk_verdicts_request(sk_redis_t *redis, apr_pool_t *pool, const char *after_id);

/* verdict has SK_VERDICT_SIZE characters and no terminator. */
typedef void sk_verdict_handler_t(void *baton, const char *verdict);

/* Reads the answer to a request, and moves last_id on. */
sk_outcome_t sk_verdicts_receive(sk_redis_t *redis, apr_pool_t *pool,
                                 char last_id[SK_STREAM_ID_SIZE], sk_verdict_handler_t *handle,
                                 void *baton);
