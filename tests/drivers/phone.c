/* Runs sk_phone_parse outside Apache. Reads lines of a home calling code, a tab and what was typed,
 * and prints the number for each, or "refused". */
#include "model/phone.h"

#include <stdio.h>
#include <stdlib.h>

int main(void)
{
    for (char line[256]; fgets(line, sizeof line, stdin);) {
        char *typed, e164[SK_PHONE_SIZE];
        int country = (int)strtol(line, &typed, 10);
        puts(sk_phone_parse(typed + 1, country, e164) ? e164 : "refused");
    }
    return EXIT_SUCCESS;
}
