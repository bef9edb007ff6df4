/* A Redis command's arguments, and the parts of a reply. */
#pragma once

#include "base/outcome.h"

#include <apr_tables.h>
#include <hiredis.h>
#include <stdbool.h>
#include <stdint.h>

typedef struct {
    apr_pool_t *pool;   /* owns the command and its reply */
    const char *script; /* NULL for a plain command */
    apr_array_header_t *words;
    apr_array_header_t *sizes;
} sk_command_t;

/* A plain command that begins with these words; the list ends with NULL. */
sk_command_t *sk_command_make(apr_pool_t *pool, ...) __attribute__((sentinel));

/* A call of an embedded script. The connection fills in ARGV[1], the server's run_id. */
sk_command_t *sk_command_script(apr_pool_t *pool, const char *script);

enum {
    SK_SCRIPT_VERB_WORD,
    SK_SCRIPT_BODY_WORD,
    SK_SCRIPT_KEY_COUNT_WORD,
    SK_SCRIPT_RUN_ID_WORD
};

/* Text and bytes are not copied. */
void sk_command_add(sk_command_t *command, const char *text);
void sk_command_add_bytes(sk_command_t *command, const void *bytes, size_t size);
void sk_command_add_integer(sk_command_t *command, int64_t value);
void sk_command_replace(sk_command_t *command, int index, const char *text);

/* Reads an array from left to right. Nil reads as "", 0 or an array of nothing. Reading past the
 * end is a bug: it is logged, and makes sk_cursor_finish fail. */
typedef struct {
    const redisReply *array;
    size_t next;
    bool overran;
} sk_cursor_t;

sk_cursor_t sk_cursor_over(const redisReply *array);

/* The entries in the reply of an XREAD or XREADGROUP on one stream; none if that timed out. */
sk_cursor_t sk_cursor_over_stream(const redisReply *reply);

size_t sk_cursor_left(const sk_cursor_t *cursor);
const char *sk_cursor_text(sk_cursor_t *cursor);
const char *sk_cursor_bytes(sk_cursor_t *cursor, size_t *size);
int64_t sk_cursor_integer(sk_cursor_t *cursor);
sk_cursor_t sk_cursor_array(sk_cursor_t *cursor);

/* SK_UNAVAILABLE, naming what was being read, unless the array had exactly the values taken. */
sk_outcome_t sk_cursor_finish(const sk_cursor_t *cursor, const char *what);
