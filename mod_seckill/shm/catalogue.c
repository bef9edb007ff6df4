#include "shm/catalogue.h"

#include <string.h>
#include <unistd.h>

/* A writer reuses a side only after the sides have been swapped. So if turns is the same after a
 * reading as before it, nobody wrote to the side in between. */
static bool has_turned(const sk_catalogue_t *catalogue, uint64_t turns)
{
    atomic_thread_fence(memory_order_acquire);
    return catalogue->turns != turns;
}

sk_catalogue_label_t sk_catalogue_label(const sk_catalogue_t *catalogue)
{
    for (;;) {
        uint64_t turns = catalogue->turns;
        sk_catalogue_label_t label = catalogue->sides[turns % 2].label;
        if (!has_turned(catalogue, turns))
            return label;
    }
}

static const sk_item_t *seek(const sk_catalogue_side_t *side, int64_t min_id)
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

bool sk_catalogue_seek(const sk_catalogue_t *catalogue, int64_t min_id, sk_item_t *item)
{
    for (;;) {
        uint64_t turns = catalogue->turns;
        const sk_item_t *found = seek(&catalogue->sides[turns % 2], min_id);
        if (found)
            *item = *found;
        if (!has_turned(catalogue, turns))
            return found != NULL;
    }
}

bool sk_catalogue_fill(sk_catalogue_t *catalogue, const sk_catalogue_label_t *label,
                       const sk_item_t *items)
{
    pid_t nobody = 0;
    if (!atomic_compare_exchange_strong(&catalogue->writer, &nobody, getpid()))
        return false;
    if (label->reading > sk_catalogue_label(catalogue).reading) {
        sk_catalogue_side_t *spare = &catalogue->sides[(catalogue->turns + 1) % 2];
        spare->label = *label;
        memcpy(spare->items, items, (size_t)label->count * sizeof *items);
        catalogue->turns++;
    }
    catalogue->writer = 0;
    return true;
}

void sk_catalogue_forget_child(sk_catalogue_t *catalogue, pid_t child)
{
    if (catalogue->writer == child)
        catalogue->writer = 0;
}
