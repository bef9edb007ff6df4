/* Draws, and their frozen lists. */
#pragma once

#include "model/draw.h"
#include "mysql/connection.h"

/* Does nothing if the event has a draw, whose secret must stay the one that was committed to. */
sk_outcome_t sk_draws_create(sk_mysql_t *mysql, apr_pool_t *pool, const sk_draw_t *draw);
sk_outcome_t sk_draws_delete(sk_mysql_t *mysql, apr_pool_t *pool, int64_t event_id);

/* SK_NO_EVENT if the event has no draw. */
sk_outcome_t sk_draws_load(sk_mysql_t *mysql, apr_pool_t *pool, int64_t event_id, sk_draw_t *draw);

/* The same, once no recorder has it locked. */
sk_outcome_t sk_draws_lock(sk_mysql_t *mysql, apr_pool_t *pool, int64_t event_id, sk_draw_t *draw);

/* The draw's fence: it is not frozen until the caller's transaction ends. An event without a draw
 * counts as one that is served, and has no seed. */
sk_outcome_t sk_draws_lock_shared(sk_mysql_t *mysql, apr_pool_t *pool, int64_t event_id,
                                  sk_draw_t *draw);

/* Stores the draw if MySQL has it at the stage before, and then reads what MySQL has. So of all the
 * processes that take a step, the first decides. */
sk_outcome_t sk_draws_advance(sk_mysql_t *mysql, apr_pool_t *pool, sk_draw_t *draw);

/* Pages count from 0. Safe to repeat. */
sk_outcome_t sk_draws_store_page(sk_mysql_t *mysql, apr_pool_t *pool, int64_t event_id, int page,
                                 const char *ids);

/* *ids is NULL beyond the last page. */
sk_outcome_t sk_draws_load_page(sk_mysql_t *mysql, apr_pool_t *pool, int64_t event_id, int page,
                                const char **ids);

/* Lets one process ask the beacon, and no other before next_ms. */
sk_outcome_t sk_draws_take_beacon_turn(sk_mysql_t *mysql, apr_pool_t *pool, int64_t event_id,
                                       int64_t now_ms, int64_t next_ms, bool *is_taken);
sk_outcome_t sk_draws_note_beacon_error(sk_mysql_t *mysql, apr_pool_t *pool, int64_t event_id,
                                        const char *error);

/* The first draw that still waits after such an error. *event_id is 0 if there is none. */
sk_outcome_t sk_draws_find_late_beacon(sk_mysql_t *mysql, apr_pool_t *pool, int64_t *event_id,
                                       const char **error);
