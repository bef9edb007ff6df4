/* The requests whose claims or entries are queued, as the dispatcher keeps them until MySQL's
 * verdict comes. The dispatcher's thread only. */
#pragma once

#include "redis/claims.h"
#include "shm/batches.h"

typedef struct sk_waiters sk_waiters_t;

sk_waiters_t *sk_waiters_make(apr_pool_t *pool);

/* Whether the ticket is taken care of, and must not be sent to Redis. */
bool sk_waiters_has(const sk_waiters_t *waiters, sk_ticket_t ticket);

/* Takes care of a ticket whose buyer has this queued claim or entry. */
void sk_waiters_add(sk_waiters_t *waiters, sk_ticket_t ticket, sk_ask_kind_t kind,
                    const sk_answer_t *queued, const sk_claims_result_t *result);

/* Sleeps until verdicts or new tickets come: for no time if hurried, and in a rush through the
 * first new tickets. Then answers those that are won or overdue, and lets go of those that must ask
 * again. */
void sk_waiters_attend(sk_waiters_t *waiters, apr_pool_t *scratch, uint32_t seen_asks,
                       bool hurried);

/* The longest that a ticket is kept. */
int64_t sk_waiters_longest_wait_ms(void);

/* Call before any buyer is answered by what Redis had at this verdict. */
void sk_waiters_note_last_verdict(const char *verdict_id);
