#include "model/captcha.h"

#include <sodium.h>
#include <unictype.h>
#include <unistr.h>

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
    int digits = 0;
    *answer = 0;
    ucs4_t character;
    for (const uint8_t *rest = (const uint8_t *)typed; (rest = u8_next(&character, rest));) {
        if (uc_is_property_white_space(character))
            continue;
        int digit = uc_decimal_value(character);
        if (digit < 0 || ++digits > ANSWER_DIGITS_MAX)
            return false;
        *answer = 10 * *answer + digit;
    }
    return digits > 0;
}
