/* The library logs through its host: Apache's error log, or standard error. */
#pragma once

typedef enum {
    SK_LOG_ERROR,
    SK_LOG_WARNING,
    SK_LOG_NOTICE,
    SK_LOG_INFO
} sk_log_level_t;

/* Call before any thread starts. Until then nothing is logged. */
void sk_log_to(void (*write_line)(sk_log_level_t level, const char *line));

/* Any thread. Never pass a phone number, a code or a secret. */
void sk_log(sk_log_level_t level, const char *format, ...) __attribute__((format(printf, 2, 3)));
