/* The addition or subtraction that a captcha asks. */
#pragma once

#include <stdbool.h>

typedef struct {
    char question[sizeof "12+3="];
    int answer; /* from 1 to 98 */
} sk_captcha_t;

sk_captcha_t sk_captcha_make(void);

/* Reads an answer as people type it: with spaces, or in full-width digits. */
bool sk_captcha_read_answer(const char *typed, int *answer);
