#include "terminal.h"

#include "system/clock.h"
#include "system/log.h"

#include <inttypes.h>
#include <stdio.h>
#include <unistd.h>

#define FIRST_PROGRESS_MS 500
#define PROGRESS_PERIOD_MS 100
#define ERASE_LINE "\r\033[K"

static sk_log_level_t least_level;
static int64_t next_progress_ms;
static bool progress_shown;

static void write_line(sk_log_level_t level, const char *line)
{
    if (level > least_level)
        return;
    sk_terminal_clear_progress();
    fprintf(stderr, "seckill-reconciler: %s\n", line);
}

void sk_terminal_attach(bool verbose)
{
    least_level = verbose ? SK_LOG_INFO : SK_LOG_ERROR;
    next_progress_ms = isatty(STDERR_FILENO) ? sk_clock_steady_ms() + FIRST_PROGRESS_MS : INT64_MAX;
    sk_log_to(write_line);
}

bool sk_terminal_show_progress(int64_t event_id, int64_t done, int64_t total)
{
    int64_t now_ms = sk_clock_steady_ms();
    if (now_ms < next_progress_ms)
        return true;
    next_progress_ms = now_ms + PROGRESS_PERIOD_MS;
    progress_shown = true;
    fprintf(stderr, ERASE_LINE "Event %" PRId64 ": ", event_id);
    if (total > 0)
        fprintf(stderr, "%" PRId64 " of %" PRId64 " units (%" PRId64 "%%)", done, total,
                100 * done / total);
    else
        fputs("waiting for another process", stderr);
    return true;
}

void sk_terminal_clear_progress(void)
{
    if (progress_shown)
        fputs(ERASE_LINE, stderr);
    progress_shown = false;
}
