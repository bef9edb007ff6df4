/* What became of each request. Every one is counted once, as a reply or as a failure. */
#pragma once

#include <stdint.h>

#define TALLY_STATUSES 600
#define TALLY_BIN_US 10
#define TALLY_BINS (60 * 1000 * 1000 / TALLY_BIN_US)

typedef enum {
    FAILED_CONNECT,
    FAILED_RESET,
    FAILED_TIMEOUT,
    FAILURE_KINDS
} failure_t;

typedef struct {
    long replies;
    long statuses[TALLY_STATUSES];
    long failures[FAILURE_KINDS];
    uint32_t latencies[TALLY_BINS]; /* of replies; the last bin takes all that are slower */
} tally_t;

void tally_add_reply(tally_t *tally, int status, int64_t latency_us);

/* As one JSON object. */
void tally_print(const tally_t *tally, long connects, int64_t elapsed_us);
