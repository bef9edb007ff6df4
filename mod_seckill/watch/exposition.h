/* Writes Prometheus's text format: a family's header, then all of its samples. */
#pragma once

#include <apr_tables.h>
#include <stdint.h>

#define SK_EXPOSITION_TYPE "text/plain; version=0.0.4; charset=utf-8"

typedef struct {
    apr_pool_t *pool;
    apr_array_header_t *lines;
    const char *family;
} sk_exposition_t;

sk_exposition_t sk_exposition_make(apr_pool_t *pool);
const char *sk_exposition_text(const sk_exposition_t *page);

/* name gets the prefix "seckill_". */
void sk_expose_family(sk_exposition_t *page, const char *type, const char *name, const char *help);

/* A sample of the last family. The format gives what follows that family's name: a suffix, labels
 * in braces, or both. Nothing is escaped, so no label may contain a client's text. */
void sk_expose_sample(sk_exposition_t *page, double value, const char *format, ...)
    __attribute__((format(printf, 3, 4)));

/* A family with one sample and no labels. */
void sk_expose_gauge(sk_exposition_t *page, const char *name, double value, const char *help);

static inline double sk_seconds(int64_t ms)
{
    return (double)ms / 1000;
}
