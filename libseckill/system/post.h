/* Outgoing HTTP requests through libcurl: many at once by a poster, which is for one thread at a
 * time, or a single one that blocks its thread. */
#pragma once

#include <apr_tables.h>
#include <stdbool.h>
#include <stdint.h>

#define SK_POST_REPLY_MAX 65536

typedef struct {
    const char *url;             /* NULL to send nothing */
    const char *body;            /* NULL for a GET */
    apr_array_header_t *headers; /* of "Name: value" */
} sk_post_t;

typedef struct {
    void *baton;       /* as given to sk_poster_start */
    const char *error; /* NULL after a 2xx. It quotes no part of the request. */
    int status;        /* 0 without a whole reply: the request may have taken effect or not */
    const char
        *body; /* its first SK_POST_REPLY_MAX bytes; never for a log, as it may quote a phone */
    int64_t retry_after_ms; /* or 0 */
} sk_post_result_t;

sk_post_t sk_post_make(apr_pool_t *pool, const char *url, const char *body);
void sk_post_add_header(sk_post_t *post, const char *name, const char *value);

/* Any thread. The result lies in pool. */
sk_post_result_t sk_post_and_wait(apr_pool_t *pool, const sk_post_t *post, int64_t timeout_ms);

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
