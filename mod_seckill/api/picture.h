/* Draws a captcha. It needs no font: each sign is a few strokes, bent anew every time. */
#pragma once

#include "model/outcome.h"
#include "model/sum.h"

#include <apr_pools.h>

typedef struct {
    const void *bytes;
    size_t size;
} sk_png_t;

/* Any thread. The bytes live in pool. */
sk_outcome_t sk_picture_draw(apr_pool_t *pool, const sk_sum_t *sum, sk_png_t *png);
