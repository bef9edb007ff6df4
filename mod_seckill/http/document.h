/* Replies that are the same for everybody. Each child keeps the last that it built under each name,
 * so a crowd costs one rendering for each change, and not one for each request. Any thread.
 *
 * A document that these functions return stays valid as long as the pool that they were given. */
#pragma once

#include <apr_pools.h>
#include <stdint.h>

#define SK_DIGEST_BYTES 16

typedef struct {
    const char *text;
    size_t size;
    const void *gzipped;
    size_t gzipped_size; /* 0 for a text that is too short to gain by it */
    char digest[2 * SK_DIGEST_BYTES + 1];
} sk_document_t;

/* version stands for all that the text is made from. NULL unless that version is kept. */
const sk_document_t *sk_document_find(apr_pool_t *pool, const char *name, uint64_t version);

/* Copies text, which replaces any other version. */
const sk_document_t *sk_document_keep(apr_pool_t *pool, const char *name, uint64_t version,
                                      const char *text);
