#include "system/clock.h"

#include <apr_time.h>
#include <time.h>

int64_t sk_clock_steady_ms(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

int64_t sk_clock_wall_ms(void)
{
    return apr_time_as_msec(apr_time_now());
}

void sk_clock_sleep_ms(int64_t ms)
{
    apr_sleep(apr_time_from_msec(ms));
}
