/* Phone numbers. Every spelling of a number becomes one E.164 string, which names the buyer. */
#pragma once

#include <stdbool.h>

#define SK_PHONE_SIZE 17 /* "+", 15 digits and the terminator */

/* country is the calling code, such as 86, of numbers typed without one. Allocates nothing.
 *
 * A leading space may be a "+" that a URL decoder replaced. Where the digits are also a number of
 * country, as " 13800000000" is in China, they are taken as that. */
bool sk_phone_parse(const char *text, int country, char e164[SK_PHONE_SIZE]);

/* Whether country has the form of a calling code: 1, 86 and 852 do; 8 and 861 do not. */
bool sk_phone_is_country(int country);
