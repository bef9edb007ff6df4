/* A steady clock, and the time of day. Any thread. */
#pragma once

#include <stdint.h>

/* For time-outs and leases. All processes of a machine share it, and it never jumps. */
int64_t sk_clock_steady_ms(void);

/* This machine's time of day. A sale runs on Redis's clock instead. */
int64_t sk_clock_wall_ms(void);

void sk_clock_sleep_ms(int64_t ms);
