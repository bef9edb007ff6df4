/* The text of a buyer's requests. Buyers are numbered from 0. */
#pragma once

#include "plan.h"

#define REQUEST_MAX_BYTES 1024

/* Each returns the length, which is REQUEST_MAX_BYTES or more if the text did not fit. */
int request_format_first(char *text, const plan_t *plan, long buyer);

/* The claim in a guarded sale. Returns -1 if the body of the first reply names no path. */
int request_format_hidden(char *text, const plan_t *plan, long buyer, const char *body);
