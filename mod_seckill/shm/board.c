#include "shm/board.h"

#include "system/clock.h"

#include <apr_strings.h>
#include <unistd.h>

void sk_board_init(sk_board_t *board)
{
    int64_t now_ms = sk_clock_steady_ms();
    board->sheets[0].head = (sk_board_head_t){ .synced_ms = now_ms, .unverified_since_ms = now_ms };
}

int sk_board_index(const sk_listing_t *listings, int count, int64_t event_id)
{
    int low = 0, high = count;
    while (low < high) {
        int middle = (low + high) / 2;
        if (listings[middle].terms.id < event_id)
            low = middle + 1;
        else
            high = middle;
    }
    return low < count && listings[low].terms.id == event_id ? low : -1;
}

static const sk_sheet_t *sheet_of(const sk_board_t *board, uint64_t edition)
{
    return &board->sheets[edition % SK_BOARD_SHEETS];
}

/* A writer reuses a sheet only after another has gone on show. So if the edition is the same after
 * a reading as before it, nobody wrote to the sheet in between. */
static bool is_still_on_show(const sk_board_t *board, uint64_t edition)
{
    atomic_thread_fence(memory_order_acquire);
    return board->edition == edition;
}

bool sk_board_find(const sk_board_t *board, int64_t event_id, sk_board_head_t *head,
                   sk_listing_t *listing, sk_event_text_t *text)
{
    for (;;) {
        uint64_t edition = board->edition;
        const sk_sheet_t *sheet = sheet_of(board, edition);
        *head = sheet->head;
        int index = sk_board_index(sheet->listings, head->count, event_id);
        if (index >= 0)
            *listing = sheet->listings[index];
        if (index >= 0 && text)
            *text = sheet->texts[index];
        if (is_still_on_show(board, edition))
            return index >= 0;
    }
}

sk_draft_t sk_board_copy(const sk_board_t *board, apr_pool_t *pool)
{
    for (;;) {
        sk_draft_t copy = { .edition = board->edition };
        const sk_sheet_t *sheet = sheet_of(board, copy.edition);
        copy.head = sheet->head;
        size_t count = (size_t)copy.head.count;
        copy.listings = apr_pmemdup(pool, sheet->listings, count * sizeof(sk_listing_t));
        copy.texts = apr_pcalloc(pool, count * sizeof(void *));
        if (is_still_on_show(board, copy.edition))
            return copy;
    }
}

/* A sheet is reserved first, and then checked not to be on show. Only its writer can put it there,
 * so it cannot go on show while it is being filled. */
static int reserve_spare_sheet(sk_board_t *board)
{
    pid_t self = getpid();
    for (int i = 0; i < SK_BOARD_SHEETS; i++) {
        pid_t nobody = 0;
        if (!atomic_compare_exchange_strong(&board->sheets[i].writer, &nobody, self))
            continue;
        if (sheet_of(board, board->edition) != &board->sheets[i])
            return i;
        board->sheets[i].writer = 0;
    }
    return -1;
}

static void fill(sk_sheet_t *sheet, const sk_draft_t *draft, const sk_sheet_t *previous)
{
    static const sk_event_text_t blank;
    sheet->head = draft->head;
    for (int i = 0; i < draft->head.count; i++) {
        sheet->listings[i] = draft->listings[i];
        int kept =
            sk_board_index(previous->listings, previous->head.count, draft->listings[i].terms.id);
        const sk_event_text_t *text = kept >= 0 ? &previous->texts[kept] : &blank;
        sheet->texts[i] = draft->texts[i] ? *draft->texts[i] : *text;
    }
}

bool sk_board_post(sk_board_t *board, const sk_draft_t *draft)
{
    int spare = reserve_spare_sheet(board);
    if (spare < 0)
        return false;
    uint64_t edition = draft->edition;
    fill(&board->sheets[spare], draft, sheet_of(board, edition));
    uint64_t next = (edition / SK_BOARD_SHEETS + 1) * SK_BOARD_SHEETS + (uint64_t)spare;
    bool posted = atomic_compare_exchange_strong(&board->edition, &edition, next);
    board->sheets[spare].writer = 0;
    return posted;
}

int64_t sk_board_time_ms(const sk_board_head_t *head, int64_t steady_ms)
{
    const int64_t rounding_ms = 2; /* both clocks were cut to whole milliseconds */
    return head->known_us / 1000 + (steady_ms - head->synced_ms) + rounding_ms;
}

void sk_board_forget_child(sk_board_t *board, pid_t child)
{
    for (int i = 0; i < SK_BOARD_SHEETS; i++)
        if (board->sheets[i].writer == child)
            board->sheets[i].writer = 0;
}
