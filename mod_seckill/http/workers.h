/* Apache's workers. A request that waits occupies one, so a line of waiters gets only a share. */
#pragma once

#include <stdint.h>

/* MaxRequestWorkers, under either MPM. */
int64_t sk_workers_max(void);
