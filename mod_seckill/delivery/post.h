/* Outgoing HTTP requests, many at once, through libcurl. One thread at a time. */
#pragma once

#include <apr_tables.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    const char *url;             /* NULL to send nothing */
    const char *body;            /* NULL for a GET */
    apr_array_header_t *headers; /* of "Name: value" */
} sk_post_t;

typedef struct {
    void *baton;       /* as given to sk_poster_start */
    const char *error; /* NULL after a 2xx. It quotes no part of the request. */
} sk_post_result_t;

typedef struct sk_poster sk_poster_t;

/* In each child, before its threads start. */
void sk_post_prepare_child(void);

/* It keeps connections open until pool ends. */
sk_poster_t *sk_poster_make(apr_pool_t *pool);

/* The request has a result within timeout_ms. Ending pool abandons it, and frees the result; pool
 * must end before the poster's. */
void sk_poster_start(sk_poster_t *poster, apr_pool_t *pool, const sk_post_t *post,
                     int64_t timeout_ms, void *baton);

/* Requests make progress only in here. Returns after wait_ms, or once all have a result. */
void sk_poster_run(sk_poster_t *poster, int64_t wait_ms);

/* Gives each result once. False if there is none now. */
bool sk_poster_next_result(sk_poster_t *poster, sk_post_result_t *result);
