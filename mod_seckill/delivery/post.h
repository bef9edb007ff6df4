/* Outgoing HTTP requests, through libcurl. One thread at a time. */
#pragma once

#include <apr_tables.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    const char *url;             /* NULL to send nothing */
    const char *body;            /* NULL for a GET */
    apr_array_header_t *headers; /* of "Name: value" */
    const char *error;           /* out: NULL after a 2xx. It quotes no part of the request. */
} sk_post_t;

typedef struct sk_poster sk_poster_t;

/* In each child, before its threads start. */
void sk_post_prepare_child(void);

/* It keeps connections open until pool ends. */
sk_poster_t *sk_poster_make(apr_pool_t *pool);

/* Sends them all at once, and returns within timeout_ms, or soon after carry_on turns false. */
void sk_poster_send(sk_poster_t *poster, apr_pool_t *pool, sk_post_t *posts, int count,
                    int64_t timeout_ms, bool (*carry_on)(void));
