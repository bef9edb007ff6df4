/* Requests that a workload has written out whole, each followed by a NUL. In them, {phone} stands
 * for the buyer's number and {token} for 32 hex digits of their own. */
#pragma once

#include <stddef.h>

typedef struct {
    const char **requests;
    long count;
} script_t;

/* Ends the program if it cannot. The script lasts as long as the program. */
script_t script_load(const char *path);

/* Returns the length, or -1 if the request does not fit. */
int script_format(char *text, size_t size, const char *request, long phone);
