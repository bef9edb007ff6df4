#include "repair/line_pages.h"

#include "mysql/draws.h"
#include "mysql/entries.h"
#include "redis/line.h"
#include "system/pool.h"

#define ENTRIES_PER_PAGE 250

sk_outcome_t sk_line_pages_copy(const sk_stores_t *stores, apr_pool_t *pool, const sk_lock_t *lock,
                                sk_turn_t *turn)
{
    int64_t event_id = lock->event_id;
    sk_copy_t copy;
    sk_draw_t draw;
    SK_TRY(sk_copy_read_status(stores->redis, pool, event_id, &copy));
    SK_TRY(sk_draws_lock_shared(stores->mysql, pool, event_id, &draw));
    int64_t row = copy.entries_are_ranked == (draw.seed[0] != '\0') ? copy.entries_row : 0;
    for (apr_pool_t *scratch = sk_pool_make(pool);; apr_pool_clear(scratch)) {
        apr_array_header_t *entries;
        SK_TRY(sk_entries_page(stores->mysql, scratch, event_id, &row, ENTRIES_PER_PAGE, &entries));
        if (entries->nelts > 0)
            SK_TRY(sk_line_write_page(lock, scratch, entries, row, draw.seed));
        if (entries->nelts < ENTRIES_PER_PAGE)
            break;
        SK_TRY(sk_stores_report_progress(stores, event_id, 0, 0));
        SK_TRY(sk_turn_go_on(turn));
    }
    if (!draw.secret[0])
        return SK_OK;
    return sk_line_note_stage(stores->redis, pool, event_id, copy.generation, draw.stage);
}
