/* Checks on text that comes from outside. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define SK_BYTE_ORDER_MARK "\xEF\xBB\xBF" /* UTF-8's */

/* Decimal digits with an optional leading "-" and nothing else, within [min, max]. */
bool sk_text_to_integer(const char *text, int64_t min, int64_t max, int64_t *value);

/* Digits of any script as ASCII ones, without the spaces and invisible marks that come with typing
 * and pasting. False for any other character, and if they do not fit. */
bool sk_text_read_digits(const char *typed, char *digits, size_t size);

/* Well-formed UTF-8 without NUL. */
bool sk_text_is_utf8(const char *text, size_t size);

/* Well-formed UTF-8 without control characters, so that tabs and line ends can delimit it. */
bool sk_text_is_line(const char *text, size_t size);

/* The code points in well-formed UTF-8. */
size_t sk_text_characters(const char *text, size_t size);

/* The size of the longest well-formed prefix of at most max_size bytes. */
size_t sk_text_prefix_size(const char *text, size_t max_size);

/* The same, but it also ends before the first control character. */
size_t sk_text_line_prefix_size(const char *text, size_t max_size);

/* Exactly this many characters from 0-9 and a-f. */
bool sk_text_is_hex(const char *text, size_t digits);

/* Removes the spaces of any script, and invisible marks, from both ends of well-formed UTF-8. */
void sk_text_trim(char *text);
