/* A download of rows: CSV for a path that ends in .csv, and JSON Lines for any other. */
#pragma once

#include "http/request.h"

#include <apr_buckets.h>

/* The CSV's columns. A list of these ends with a NULL name. */
typedef struct {
    const char *name; /* of a row's member; "address.city" is a member of a member */
    bool is_instant;
} sk_csv_column_t;

typedef struct {
    request_rec *r;
    const sk_csv_column_t *columns; /* NULL for JSON Lines */
    apr_bucket_brigade *brigade;
    apr_pool_t *page_pool; /* cleared by each flush */
} sk_download_t;

/* From here on, the request's reply is this download. name must be safe in a file name. */
sk_download_t sk_download_begin(sk_request_t *request, const char *name,
                                const sk_csv_column_t *columns);

/* Takes over the row's reference. It waits for no client. */
void sk_download_add(sk_download_t *download, json_object *row);

/* The same pair for plain text. */
sk_download_t sk_download_begin_text(sk_request_t *request);
void sk_download_add_text(sk_download_t *download, const char *text);

/* Sends the rows so far. False if the client has gone. */
bool sk_download_flush(sk_download_t *download);

/* A download that is not whole ends in a way that the client sees as a failed download. */
void sk_download_end(sk_download_t *download, bool is_whole);
