/* An event's entries and its line in Redis. */
#pragma once

#include "model/draw.h"
#include "model/entry.h"
#include "redis/copy.h"
#include "redis/verdicts.h"

typedef enum {
    SK_LINE_ENTER,
    SK_LINE_LEAVE,
    SK_LINE_FIND,
} sk_line_action_t;

/* A batch of buyers who ask the same of one event. */
typedef struct {
    sk_last_verdict_t last_verdict;
    int64_t event_id;
    sk_log_position_t seen;
    sk_line_action_t action;
    size_t count;
    /* In: the buyer of each. Out: their entry as they are shown it, with no id if there is none. */
    sk_entry_t *entries[SK_CLAIMS_PER_CALL_MAX];
    sk_outcome_t refusals[SK_CLAIMS_PER_CALL_MAX]; /* out: why one could not enter, or SK_OK */
} sk_entrants_t;

/* Safe to repeat. An entry that is queued comes back unchanged: ask again after its verdict. */
sk_outcome_t sk_line_ask(sk_redis_t *redis, apr_pool_t *pool, sk_entrants_t *entrants,
                         sk_claims_result_t *result);

typedef struct {
    const sk_entry_t *queued; /* NULL for a change that MySQL has made by itself */
    const sk_entry_t *stored; /* NULL if MySQL has none for that buyer */
    sk_verdict_t verdict;
} sk_entry_verdict_t;

/* Copies an array of sk_entry_verdict_t, and removes the parcel's items from the queue. seed is the
 * draw's, or "". Safe to repeat, in any order. */
sk_outcome_t sk_line_settle(sk_redis_t *redis, apr_pool_t *pool, const sk_parcel_t *parcel,
                            const apr_array_header_t *verdicts, const char *seed);

/* Copies an array of sk_entry_t that ends with this row of MySQL's. */
sk_outcome_t sk_line_write_page(const sk_lock_t *lock, apr_pool_t *pool,
                                const apr_array_header_t *entries, int64_t last_row,
                                const char *seed);

/* For each of an array of MySQL's sk_entry_t, a const char * that is "" unless Redis differs, and
 * then stands for what Redis has. SK_BUSY if the copy has been stopped or rebuilt since. */
sk_outcome_t sk_line_compare(sk_redis_t *redis, apr_pool_t *pool, const sk_copy_t *copy,
                             bool is_in_group, const apr_array_header_t *entries, const char *seed,
                             apr_array_header_t **differences);

typedef enum {
    SK_HEAD_DUE,  /* those for whom a unit is free */
    SK_HEAD_LOST, /* the last of those who still wait in a line that has ended */
} sk_head_kind_t;

typedef struct {
    int64_t generation;
    bool exists; /* buyers may be empty all the same, while earlier offers are queued */
    apr_array_header_t *buyers; /* of sk_buyer_t, in the line's order */
} sk_head_t;

sk_outcome_t sk_line_read_head(sk_redis_t *redis, apr_pool_t *pool, int64_t event_id,
                               sk_head_kind_t kind, int most, sk_head_t *head);

/* Where a reader of the line has got to. It begins as all zero, and ends with no position. */
typedef struct {
    char position[SK_POSITION_SIZE];
    int64_t seen; /* of those who have that position */
} sk_line_bookmark_t;

/* The next keys of those who wait, in the line's order, as an array of const char *. */
sk_outcome_t sk_line_read_on(sk_redis_t *redis, apr_pool_t *pool, int64_t event_id, int64_t most,
                             sk_line_bookmark_t *bookmark, apr_array_header_t **keys);

/* After this, no entry joins the lot. SK_BUSY if it is too early, or the event awaits a rebuild. */
sk_outcome_t sk_line_close_lot(sk_redis_t *redis, apr_pool_t *pool, const sk_terms_t *terms,
                               int64_t *generation);

/* Does nothing if the event has another generation by now. */
sk_outcome_t sk_line_note_stage(sk_redis_t *redis, apr_pool_t *pool, int64_t event_id,
                                int64_t generation, sk_draw_stage_t stage);
