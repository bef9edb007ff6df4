/* The node's copy of the events. Any thread reads it without a lock. A writer fills a spare sheet
 * and swaps it in, so one that dies or freezes half-way harms nobody. */
#pragma once

#include "model/event.h"
#include "redis/claims.h"

#include <stdatomic.h>
#include <sys/types.h>

#define SK_BOARD_CAPACITY (SK_EVENTS_MAX + 24) /* nodes may pass the limit together */
#define SK_BOARD_SHEETS 8

/* Times that end in _ms are on the steady clock. */
typedef struct {
    int64_t synced_ms;           /* when the heartbeat that made this sheet was sent */
    int64_t known_us;            /* Redis's time at that heartbeat */
    int64_t unverified_since_ms; /* 0 while Redis can be trusted to name all events */
    int64_t queue_age_ms;
    int64_t entry_queue_age_ms;
    uint64_t filter_epoch;
    int64_t filter_load;
    int64_t filter_kept_until_ms; /* for the crowd of an event that has just been closed */
    int closed_count;
    int count;
} sk_board_head_t;

typedef struct {
    sk_terms_t terms;
    sk_totals_t totals;
    int64_t stamp;
    sk_log_position_t log;    /* the filter has the winners up to here */
    sk_outcome_t mark;        /* the refusal that may be given from memory, or SK_OK */
    int64_t unready_since_ms; /* 0 unless it waits for a rebuild */
} sk_listing_t;

typedef struct {
    _Atomic pid_t writer;
    sk_board_head_t head;
    sk_listing_t listings[SK_BOARD_CAPACITY]; /* by id */
    sk_event_text_t texts[SK_BOARD_CAPACITY];
} sk_sheet_t;

typedef struct {
    _Atomic uint64_t edition; /* never repeats; modulo SK_BOARD_SHEETS, the sheet on show */
    sk_sheet_t sheets[SK_BOARD_SHEETS];
} sk_board_t;

/* A private copy of a sheet. */
typedef struct {
    uint64_t edition;
    sk_board_head_t head;
    sk_listing_t *listings;
    const sk_event_text_t **texts; /* NULL keeps the event's text */
} sk_draft_t;

void sk_board_init(sk_board_t *board);

/* Fills in head, and the rest if the event is listed. text may be NULL. */
bool sk_board_find(const sk_board_t *board, int64_t event_id, sk_board_head_t *head,
                   sk_listing_t *listing, sk_event_text_t *text);

sk_draft_t sk_board_copy(const sk_board_t *board, apr_pool_t *pool);

/* The index of an event among count listings, or -1. */
int sk_board_index(const sk_listing_t *listings, int count, int64_t event_id);

/* Fails if another writer has posted since the draft's edition. */
bool sk_board_post(sk_board_t *board, const sk_draft_t *draft);

/* Redis's time now. It errs on the late side, so that nobody is told "not yet" after the start. */
int64_t sk_board_time_ms(const sk_board_head_t *head, int64_t steady_ms);

void sk_board_forget_child(sk_board_t *board, pid_t child);
