/* Phone numbers. Every spelling of a number becomes one E.164 string, which names the buyer. */
#pragma once

#include <stdbool.h>

#define SK_PHONE_SIZE 17 /* "+", 15 digits and the terminator */

/* country is the calling code, such as 86, of numbers typed without one. Allocates nothing.
 *
 * A leading space may be a "+" that a URL decoder replaced. Where the digits are also a number of
 * country, as " 13800000000" is in China, they are taken as that. */
bool sk_phone_parse(const char *text, int country, char e164[SK_PHONE_SIZE]);

#define SK_PHONE_VARIANTS_MAX 3

typedef struct {
    int count;
    char phones[SK_PHONE_VARIANTS_MAX][SK_PHONE_SIZE];
} sk_phone_variants_t;

/* The other strings under which release 1.0.0 may have stored this number, as it kept an Argentine
 * one in whichever form was typed. Most numbers have none, nor has a text that is no number. */
sk_phone_variants_t sk_phone_variants(const char *e164);

/* With a * for each digit but the first two and the last four. */
void sk_phone_mask(const char *e164, char masked[SK_PHONE_SIZE]);

/* The calling code, or 0 for a text that is no number. */
int sk_phone_country(const char *e164);

/* Whether country has the form of a calling code: 1, 86 and 852 do; 8 and 861 do not. */
bool sk_phone_is_country(int country);
