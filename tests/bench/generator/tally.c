#include "tally.h"

#include <stdio.h>

void tally_add_reply(tally_t *tally, int status, int64_t latency_us)
{
    int64_t bin = latency_us / TALLY_BIN_US;
    tally->latencies[bin < TALLY_BINS ? bin : TALLY_BINS - 1]++;
    tally->statuses[status]++;
    tally->replies++;
}

static double percentile_ms(const tally_t *tally, long percent)
{
    long bins = 0;
    for (long seen = 0; seen * 100 < tally->replies * percent; bins++)
        seen += tally->latencies[bins];
    return (double)bins * TALLY_BIN_US / 1e3;
}

void tally_print(const tally_t *tally, long connects, int64_t elapsed_us)
{
    printf("{\"seconds\": %.6f, \"connects\": %ld, \"p99_ms\": %.2f, ", (double)elapsed_us / 1e6,
           connects, percentile_ms(tally, 99));
    printf("\"failures\": {\"connect errors\": %ld, \"resets\": %ld, \"time-outs\": %ld}, ",
           tally->failures[FAILED_CONNECT], tally->failures[FAILED_RESET],
           tally->failures[FAILED_TIMEOUT]);
    printf("\"statuses\": {");
    const char *separator = "";
    for (int status = 0; status < TALLY_STATUSES; status++) {
        if (tally->statuses[status]) {
            printf("%s\"%d\": %ld", separator, status, tally->statuses[status]);
            separator = ", ";
        }
    }
    puts("}}");
}
