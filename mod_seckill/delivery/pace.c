#include "delivery/pace.h"

#include <limits.h>
#include <sys/param.h>

/* A courier that has waited for a commit may make up for this much. After a quiet hour it must not
 * send an hour's worth at once. */
#define CATCH_UP_MS 100

static int64_t interval_us(const sk_pace_t *pace)
{
    return 1000000 / pace->per_second;
}

static int64_t first_unused_us(const sk_pace_t *pace, int64_t now_ms)
{
    return MAX(pace->next_us, (now_ms - CATCH_UP_MS) * 1000);
}

int sk_pace_allowance(const sk_pace_t *pace, int64_t now_ms)
{
    if (!pace->per_second)
        return INT_MAX;
    int64_t unused_us = now_ms * 1000 - first_unused_us(pace, now_ms);
    return unused_us < 0 ? 0 : (int)(1 + unused_us / interval_us(pace));
}

void sk_pace_spend(sk_pace_t *pace, int64_t now_ms)
{
    if (pace->per_second)
        pace->next_us = first_unused_us(pace, now_ms) + interval_us(pace);
}

int64_t sk_pace_next_ms(const sk_pace_t *pace)
{
    return (pace->next_us + 999) / 1000;
}
