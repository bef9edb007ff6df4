/* The node's copy of the catalogue. Any thread reads it without a lock. A writer fills the spare
 * side and then swaps the two, so one that dies half-way harms nobody. */
#pragma once

#include "model/item.h"

#include <apr_tables.h>
#include <stdatomic.h>
#include <sys/types.h>

typedef struct {
    uint64_t reading; /* which reading of MySQL this is; 0 before the first */
    int64_t read_ms;  /* when, on the steady clock */
    int64_t stamp;
    int count;
} sk_catalogue_label_t;

typedef struct {
    sk_catalogue_label_t label;
    sk_item_t items[SK_GOODS_MAX]; /* by id */
} sk_catalogue_side_t;

typedef struct {
    _Atomic uint64_t readings; /* a reading takes its number from here before it begins */
    _Atomic uint64_t turns;    /* modulo 2, the side on show */
    _Atomic pid_t writer;
    sk_catalogue_side_t sides[2];
} sk_catalogue_t;

sk_catalogue_label_t sk_catalogue_label(const sk_catalogue_t *catalogue);

/* The first item whose id is at least min_id. */
bool sk_catalogue_seek(const sk_catalogue_t *catalogue, int64_t min_id, sk_item_t *item);

/* Shows these items, unless a later reading is on show. False if another writer is at work. */
bool sk_catalogue_fill(sk_catalogue_t *catalogue, const sk_catalogue_label_t *label,
                       const sk_item_t *items);

void sk_catalogue_forget_child(sk_catalogue_t *catalogue, pid_t child);
