/* As much of HTTP/1.1 as the measured servers speak: every body has a stated length. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    int status;
    bool closes;
    const char *body;
} reply_t;

typedef enum {
    REPLY_WHOLE,
    REPLY_PARTIAL,
    REPLY_MALFORMED
} reply_state_t;

/* text is the start of the length bytes received. It ends in a NUL, and the body points into it. */
reply_state_t reply_parse(reply_t *reply, const char *text, size_t length);
