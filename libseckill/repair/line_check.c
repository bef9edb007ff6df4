#include "repair/line_check.h"

#include "mysql/draws.h"
#include "mysql/entries.h"
#include "redis/line.h"
#include "system/pool.h"

#include <string.h>

#define ENTRIES_PER_PAGE 250

typedef struct {
    const sk_stores_t *stores;
    const sk_terms_t *terms;
    const sk_copy_t *copy;
} check_t;

typedef struct {
    int count;
    int64_t last_row;
    int64_t stage;
    apr_hash_t *suspects; /* from an entry's id to what Redis has for it */
} page_t;

static sk_outcome_t compare_page(const check_t *check, apr_pool_t *pool, int64_t after_row,
                                 page_t *page)
{
    sk_mysql_t *mysql = check->stores->mysql;
    sk_draw_t draw = { .stage = SK_DRAW_SERVED };
    apr_array_header_t *entries, *differences;
    if (check->terms->mode == SK_MODE_DRAW)
        SK_TRY(sk_draws_lock_shared(mysql, pool, check->terms->id, &draw));
    *page = (page_t){ .last_row = after_row, .stage = draw.stage, .suspects = apr_hash_make(pool) };
    SK_TRY(sk_entries_page(mysql, pool, check->terms->id, &page->last_row, ENTRIES_PER_PAGE,
                           &entries));
    page->count = entries->nelts;
    if (page->count == 0)
        return SK_OK;
    SK_TRY(sk_line_compare(check->stores->redis, pool, check->copy, check->terms->group_name[0],
                           entries, draw.seed, &differences));
    for (int i = 0; i < page->count; i++) {
        const char *difference = APR_ARRAY_IDX(differences, i, const char *);
        if (*difference)
            apr_hash_set(page->suspects, APR_ARRAY_IDX(entries, i, sk_entry_t).id,
                         APR_HASH_KEY_STRING, difference);
    }
    return SK_OK;
}

/* A buyer who leaves between the readings of MySQL and Redis looks like a difference. So one counts
 * only if Redis said the same before and after MySQL was read again. */
static sk_outcome_t confirm(const check_t *check, apr_pool_t *pool, int64_t after_row,
                            const page_t *first, bool *differs)
{
    page_t second;
    SK_TRY(compare_page(check, pool, after_row, &second));
    for (apr_hash_index_t *at = apr_hash_first(pool, second.suspects); at; at = apr_hash_next(at)) {
        const char *before =
            apr_hash_get(first->suspects, apr_hash_this_key(at), APR_HASH_KEY_STRING);
        *differs |= before && strcmp(before, apr_hash_this_val(at)) == 0;
    }
    return SK_OK;
}

sk_outcome_t sk_line_check(const sk_stores_t *stores, apr_pool_t *pool, const sk_terms_t *terms,
                           const sk_copy_t *copy, bool *differs)
{
    const check_t check = { stores, terms, copy };
    const sk_line_totals_t *before = &copy->totals.line;
    page_t page = { .count = ENTRIES_PER_PAGE };
    int64_t count = 0;
    *differs = false;
    for (apr_pool_t *scratch = sk_pool_make(pool); page.count == ENTRIES_PER_PAGE && !*differs;
         apr_pool_clear(scratch)) {
        int64_t after_row = page.last_row;
        if (count > 0)
            SK_TRY(sk_stores_report_progress(stores, terms->id, count, before->entries));
        SK_TRY(compare_page(&check, scratch, after_row, &page));
        if (apr_hash_count(page.suspects) > 0)
            SK_TRY(confirm(&check, scratch, after_row, &page, differs));
        count += page.count;
    }
    /* MySQL had committed whatever Redis had settled before this began. */
    *differs |= count < before->entries - before->queued || page.stage < before->stage;
    return SK_OK;
}
