/* Spreads requests evenly over each second. One thread at a time. */
#pragma once

#include <stdint.h>

typedef struct {
    int64_t per_second; /* 0 for no limit */
    int64_t next_us;    /* when the next request may start */
} sk_pace_t;

/* How many requests may start now. */
int sk_pace_allowance(const sk_pace_t *pace, int64_t now_ms);
void sk_pace_spend(sk_pace_t *pace, int64_t now_ms);
int64_t sk_pace_next_ms(const sk_pace_t *pace);
