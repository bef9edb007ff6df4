/* Instants and durations as people type them. All results are milliseconds. A failure is
 * SK_BAD_REQUEST with a cause that starts with name and says what to write instead. */
#pragma once

#include "base/outcome.h"

#include <stdbool.h>
#include <stdint.h>

#define SK_MINUTE_MS INT64_C(60000)
#define SK_INSTANT_MAX_MS INT64_C(253402300799999) /* the end of the year 9999 */
#define SK_INSTANT_TEXT_SIZE 25

/* ISO 8601 with an offset, epoch milliseconds, or, below 10^11, epoch seconds. *in_seconds is
 * true only for the last, and decides the unit of a bare duration beside it. */
sk_outcome_t sk_instant_parse(const char *name, const char *text, int64_t *ms, bool *in_seconds);

/* "250ms", "90s", "10m", "2h", "3d", or a bare number of bare_unit_ms; if that is 0, a unit is
 * required. The result is from 0 to SK_INSTANT_MAX_MS, so adding it to an instant is safe. */
sk_outcome_t sk_duration_parse(const char *name, const char *text, int64_t bare_unit_ms,
                               int64_t *ms);

/* As 2027-01-08T12:00:00.000Z. Clamps to the years 1970 to 9999. */
void sk_instant_format(int64_t ms, char text[SK_INSTANT_TEXT_SIZE]);
