/* Redis's copy of MySQL's events: its state, and the steps that write it. */
#pragma once

#include "model/event.h"
#include "model/unit.h"
#include "redis/connection.h"

/* What another process needs to go on with a rebuild. */
typedef struct {
    int64_t last_sequence;  /* where it ends; 0 if it cannot be resumed */
    int64_t known_sequence; /* Redis had the units up to here before it began */
} sk_rebuild_t;

typedef struct {
    int64_t event_id;
    const char *fault; /* why it needs a rebuild, or NULL */
    int64_t generation;
    int64_t version;
    int64_t sequence;
    sk_totals_t totals;
    int64_t count;            /* count:<eid> */
    int64_t listed;           /* the size of sn:<eid> */
    bool locked;              /* some process is publishing it */
    int64_t pending_pause_ms; /* when it was paused without MySQL, or 0 */
    const char *pending_pause_by;
    int64_t entries_row;     /* MySQL's entries up to this row have been copied in pages, */
    bool entries_are_ranked; /* with their lot numbers */
    sk_rebuild_t rebuild;
} sk_copy_t;

sk_outcome_t sk_copy_read_status(sk_redis_t *redis, apr_pool_t *pool, int64_t event_id,
                                 sk_copy_t *copy);

/* An array of sk_copy_t, for the events that the root names. */
sk_outcome_t sk_copy_read_all_statuses(sk_redis_t *redis, apr_pool_t *pool,
                                       apr_array_header_t **copies);

/* Stops the event until it is rebuilt, unless that has happened since its status was read. */
sk_outcome_t sk_copy_invalidate(sk_redis_t *redis, apr_pool_t *pool, const sk_copy_t *copy,
                                const char *fault);

/* For a unit that has no order in MySQL. Nothing happens if it is free or claimed by now. */
sk_outcome_t sk_copy_release_unit(sk_redis_t *redis, apr_pool_t *pool, const sk_copy_t *copy,
                                  const char *code);

/* Pauses the event at once. SK_NO_EVENT if Redis has no copy of it, and SK_CONFLICT if the
 * copy is not at *if_version. */
sk_outcome_t sk_copy_pause(sk_redis_t *redis, apr_pool_t *pool, int64_t event_id,
                           const int64_t *if_version, const char *actor);

typedef struct {
    const char *epoch;  /* NULL if the root is whole; else its events must be registered */
    const char *damage; /* what was wrong with the root that this call replaced, or "" */
} sk_new_root_t;

sk_outcome_t sk_copy_create_root(sk_redis_t *redis, apr_pool_t *pool, sk_new_root_t *new_root);
sk_outcome_t sk_copy_register_events(sk_redis_t *redis, apr_pool_t *pool, const char *epoch,
                                     const apr_array_header_t *event_ids,
                                     const apr_array_header_t *closed_ids);

/* The right to write one event's copy. It lapses unless used. Taking it, and each step under it,
 * is SK_BUSY where another process has it or Redis has changed; starting over is then safe. */
typedef struct {
    sk_redis_t *redis;
    int64_t event_id;
    char token[SK_TOKEN_SIZE];
} sk_lock_t;

sk_outcome_t sk_copy_lock(sk_redis_t *redis, apr_pool_t *pool, int64_t event_id, sk_lock_t *lock);
void sk_copy_unlock(const sk_lock_t *lock, apr_pool_t *pool);

/* The start of a call of a script that needs the lock. */
sk_command_t *sk_copy_step(const sk_lock_t *lock, apr_pool_t *pool, const char *script);

/* The changes to an event's units with sequence numbers in (after, until]. */
typedef struct {
    int64_t after;
    int64_t until;
    apr_array_header_t *withdrawn; /* of const char * */
    apr_array_header_t *units;     /* of sk_unit_t */
} sk_page_t;

sk_outcome_t sk_copy_reset(const sk_lock_t *lock, apr_pool_t *pool, int64_t generation);
sk_outcome_t sk_copy_resume(const sk_lock_t *lock, apr_pool_t *pool, int64_t generation,
                            sk_rebuild_t rebuild);
sk_outcome_t sk_copy_write_terms(const sk_lock_t *lock, apr_pool_t *pool, const sk_event_t *event);
sk_outcome_t sk_copy_write_page(const sk_lock_t *lock, apr_pool_t *pool, const sk_page_t *page);
sk_outcome_t sk_copy_open(const sk_lock_t *lock, apr_pool_t *pool, int64_t version, bool rebuilt);
sk_outcome_t sk_copy_forget(const sk_lock_t *lock, apr_pool_t *pool);

/* Removes a closed event's keys: those of some sk_unit_t, or, where units is NULL, all the rest. */
sk_outcome_t sk_copy_retire(const sk_lock_t *lock, apr_pool_t *pool, int64_t closing_version,
                            const apr_array_header_t *units);
