#include "shm/shelf.h"

#include <string.h>
#include <unistd.h>

/* A side is rewritten only after a turn, so what was read without one is whole. */
static bool has_turned(const sk_shelf_t *shelf, uint64_t turns)
{
    atomic_thread_fence(memory_order_acquire);
    return shelf->turns != turns;
}

sk_shelf_label_t sk_shelf_label(const sk_shelf_t *shelf)
{
    for (;;) {
        uint64_t turns = shelf->turns;
        sk_shelf_label_t label = shelf->sides[turns % 2].label;
        if (!has_turned(shelf, turns))
            return label;
    }
}

static const sk_item_t *seek(const sk_shelf_side_t *side, int64_t min_id)
{
    int count = side->label.count, low = 0, high = count;
    while (low < high) {
        int middle = (low + high) / 2;
        if (side->items[middle].id < min_id)
            low = middle + 1;
        else
            high = middle;
    }
    return low < count ? &side->items[low] : NULL;
}

bool sk_shelf_seek(const sk_shelf_t *shelf, int64_t min_id, sk_item_t *item)
{
    for (;;) {
        uint64_t turns = shelf->turns;
        const sk_item_t *found = seek(&shelf->sides[turns % 2], min_id);
        if (found)
            *item = *found;
        if (!has_turned(shelf, turns))
            return found != NULL;
    }
}

bool sk_shelf_fill(sk_shelf_t *shelf, const sk_shelf_label_t *label, const sk_item_t *items)
{
    pid_t nobody = 0;
    if (!atomic_compare_exchange_strong(&shelf->writer, &nobody, getpid()))
        return false;
    if (label->reading > sk_shelf_label(shelf).reading) {
        sk_shelf_side_t *spare = &shelf->sides[(shelf->turns + 1) % 2];
        spare->label = *label;
        memcpy(spare->items, items, (size_t)label->count * sizeof *items);
        shelf->turns++;
    }
    shelf->writer = 0;
    return true;
}

void sk_shelf_forget_child(sk_shelf_t *shelf, pid_t child)
{
    if (shelf->writer == child)
        shelf->writer = 0;
}
