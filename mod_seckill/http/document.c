#include "http/document.h"

#include "system/pool.h"

#include <apr_hash.h>
#include <httpd.h>
#include <pthread.h>
#include <sodium.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>
#include <zlib.h>

/* Clients choose the names, as in ?id=, so the table is emptied when it reaches this size. */
#define DOCUMENTS_MAX 4096
#define GZIP_FROM_SIZE 1024
#define GZIP_WINDOW_BITS (MAX_WBITS + 16) /* the 16 asks for gzip's header */

/* It outlives the request that made it, and is freed by whoever lets go of it last. */
typedef struct {
    sk_document_t document;
    _Atomic int users; /* the table, and the requests that are sending it */
    uint64_t version;
    char name[]; /* followed by the text and its gzipped form */
} entry_t;

static pthread_mutex_t table_mutex = PTHREAD_MUTEX_INITIALIZER;
static apr_hash_t *table;

static apr_status_t let_go(void *data)
{
    entry_t *entry = data;
    if (--entry->users == 0)
        free(entry);
    return APR_SUCCESS;
}

static const sk_document_t *lend(apr_pool_t *pool, entry_t *entry)
{
    apr_pool_cleanup_register(pool, entry, let_go, apr_pool_cleanup_null);
    return &entry->document;
}

const sk_document_t *sk_document_find(apr_pool_t *pool, const char *name, uint64_t version)
{
    pthread_mutex_lock(&table_mutex);
    entry_t *entry = table ? apr_hash_get(table, name, APR_HASH_KEY_STRING) : NULL;
    bool is_current = entry && entry->version == version;
    if (is_current)
        entry->users++;
    pthread_mutex_unlock(&table_mutex);
    return is_current ? lend(pool, entry) : NULL;
}

/* Returns the size of the result, or 0 unless that is smaller than the text. */
static size_t gzip(const char *text, size_t size, void *gzipped)
{
    z_stream stream = { .next_in = (Bytef *)text,
                        .avail_in = (uInt)size,
                        .next_out = gzipped,
                        .avail_out = (uInt)size };
    if (size < GZIP_FROM_SIZE ||
        deflateInit2(&stream, Z_DEFAULT_COMPRESSION, Z_DEFLATED, GZIP_WINDOW_BITS, MAX_MEM_LEVEL,
                     Z_DEFAULT_STRATEGY) != Z_OK)
        return 0;
    size_t gzipped_size = deflate(&stream, Z_FINISH) == Z_STREAM_END ? stream.total_out : 0;
    deflateEnd(&stream);
    return gzipped_size;
}

static entry_t *make_entry(apr_pool_t *pool, const char *name, uint64_t version, const char *text)
{
    size_t name_size = strlen(name) + 1, size = strlen(text);
    void *gzipped = apr_palloc(pool, size);
    size_t gzipped_size = gzip(text, size, gzipped);
    entry_t *entry = ap_malloc(sizeof *entry + name_size + size + 1 + gzipped_size);
    entry->users = 2;
    entry->version = version;
    memcpy(entry->name, name, name_size);
    char *bytes = entry->name + name_size;
    entry->document = (sk_document_t){ .text = memcpy(bytes, text, size + 1),
                                       .size = size,
                                       .gzipped = memcpy(bytes + size + 1, gzipped, gzipped_size),
                                       .gzipped_size = gzipped_size };
    unsigned char digest[SK_DIGEST_BYTES];
    crypto_generichash(digest, sizeof digest, (const unsigned char *)text, size, NULL, 0);
    sodium_bin2hex(entry->document.digest, sizeof entry->document.digest, digest, sizeof digest);
    return entry;
}

static void drop(entry_t *entry)
{
    apr_hash_set(table, entry->name, APR_HASH_KEY_STRING, NULL);
    let_go(entry);
}

static void make_room(const char *name)
{
    entry_t *outdated = apr_hash_get(table, name, APR_HASH_KEY_STRING);
    if (outdated)
        drop(outdated);
    if (apr_hash_count(table) < DOCUMENTS_MAX)
        return;
    for (apr_hash_index_t *each = apr_hash_first(NULL, table); each; each = apr_hash_next(each))
        drop(apr_hash_this_val(each));
}

const sk_document_t *sk_document_keep(apr_pool_t *pool, const char *name, uint64_t version,
                                      const char *text)
{
    entry_t *entry = make_entry(pool, name, version, text);
    pthread_mutex_lock(&table_mutex);
    if (!table)
        table = apr_hash_make(sk_pool_make_private());
    make_room(name);
    apr_hash_set(table, entry->name, APR_HASH_KEY_STRING, entry);
    pthread_mutex_unlock(&table_mutex);
    return lend(pool, entry);
}
