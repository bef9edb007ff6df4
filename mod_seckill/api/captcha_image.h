/* Draws a captcha. It needs no font: each sign is a few strokes, bent anew every time. */
#pragma once

#include "base/outcome.h"
#include "model/captcha.h"

#include <apr_pools.h>

typedef struct {
    const void *bytes;
    size_t size;
} sk_png_t;

/* Any thread. The bytes live in pool. */
sk_outcome_t sk_captcha_draw(apr_pool_t *pool, const sk_captcha_t *captcha, sk_png_t *png);
