#include "system/log.h"

#include <stdarg.h>
#include <stdio.h>

static void (*writer)(sk_log_level_t level, const char *line);

void sk_log_to(void (*write_line)(sk_log_level_t level, const char *line))
{
    writer = write_line;
}

void sk_log(sk_log_level_t level, const char *format, ...)
{
    if (!writer)
        return;
    char line[1024];
    va_list args;
    va_start(args, format);
    vsnprintf(line, sizeof line, format, args);
    va_end(args);
    writer(level, line);
}
