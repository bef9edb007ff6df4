#include "model/captcha.h"

#include "base/text.h"

#include <sodium.h>

#define ANSWER_DIGITS_MAX 4

static int random_between(int low, int high)
{
    return low + (int)randombytes_uniform((uint32_t)(high - low + 1));
}

/* Easy in the head, and no guess is right more than once in 80. */
sk_captcha_t sk_captcha_make(void)
{
    int left = random_between(10, 89), right = random_between(1, 9);
    bool adds = random_between(0, 1);
    return (sk_captcha_t){
        .question = { '0' + left / 10, '0' + left % 10, adds ? '+' : '-', '0' + right, '=' },
        .answer = adds ? left + right : left - right,
    };
}

bool sk_captcha_read_answer(const char *typed, int *answer)
{
    char digits[ANSWER_DIGITS_MAX + 1];
    int64_t value = 0;
    bool is_number = sk_text_read_digits(typed, digits, sizeof digits) &&
                     sk_text_to_integer(digits, 0, INT32_MAX, &value);
    *answer = (int)value;
    return is_number;
}
