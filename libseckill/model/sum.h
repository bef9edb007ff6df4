/* The small sum that a captcha asks. */
#pragma once

#include <stdbool.h>

typedef struct {
    char question[sizeof "12+3="];
    int answer; /* from 1 to 98 */
} sk_sum_t;

sk_sum_t sk_sum_make(void);

/* Reads an answer as people type it: with spaces, or in full-width digits. */
bool sk_sum_read_answer(const char *typed, int *answer);
