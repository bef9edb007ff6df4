/* Phone numbers. Every spelling of a number becomes one E.164 string, which names the buyer. */
#pragma once

#include <stdbool.h>

#define SK_PHONE_SIZE 17 /* "+", 15 digits and the terminator */

/* country is the calling code, such as 86, of numbers typed without one. Allocates nothing. */
bool sk_phone_parse(const char *text, int country, char e164[SK_PHONE_SIZE]);
