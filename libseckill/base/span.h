/* Bytes that something else owns. They need not be terminated, and may hold NUL. */
#pragma once

#include <stdbool.h>
#include <string.h>

typedef struct {
    const char *bytes;
    size_t size;
} sk_span_t;

#define SK_SPAN(literal) ((sk_span_t){ literal, sizeof(literal) - 1 })

static inline sk_span_t sk_span_of(const char *text)
{
    return (sk_span_t){ text, strlen(text) };
}

static inline sk_span_t sk_span_after(sk_span_t span, size_t skipped)
{
    return (sk_span_t){ span.bytes + skipped, span.size - skipped };
}

static inline bool sk_span_starts_with(sk_span_t span, sk_span_t start)
{
    return span.size >= start.size && memcmp(span.bytes, start.bytes, start.size) == 0;
}

/* Moves past start, if that is how span begins. */
static inline bool sk_span_take(sk_span_t *span, sk_span_t start)
{
    bool found = sk_span_starts_with(*span, start);
    if (found)
        *span = sk_span_after(*span, start.size);
    return found;
}

/* Moves past the first delimiter, if there is one, and gives what came before it. */
static inline bool sk_span_take_until(sk_span_t *span, sk_span_t delimiter, sk_span_t *before)
{
    const char *found = memmem(span->bytes, span->size, delimiter.bytes, delimiter.size);
    if (!found)
        return false;
    *before = (sk_span_t){ span->bytes, (size_t)(found - span->bytes) };
    *span = sk_span_after(*span, before->size + delimiter.size);
    return true;
}

/* Moves past one line and its end, which is LF, CRLF or CR. Returns the line without its end. */
static inline sk_span_t sk_span_take_line(sk_span_t *span)
{
    sk_span_t line = { span->bytes, 0 };
    while (line.size < span->size && line.bytes[line.size] != '\n' && line.bytes[line.size] != '\r')
        line.size++;
    *span = sk_span_after(*span, line.size);
    sk_span_take(span, SK_SPAN("\r"));
    sk_span_take(span, SK_SPAN("\n"));
    return line;
}

/* The number of the line on which span ends. */
static inline size_t sk_span_last_line(sk_span_t span)
{
    size_t line = 1;
    for (size_t at = 0; at < span.size; at++)
        line += span.bytes[at] == '\r' ||
                (span.bytes[at] == '\n' && (at == 0 || span.bytes[at - 1] != '\r'));
    return line;
}
