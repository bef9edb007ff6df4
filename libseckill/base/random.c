#include "base/random.h"

#include <apr_lib.h>
#include <apr_uuid.h>
#include <sodium.h>
#include <stdio.h>
#include <string.h>

void sk_random_tokens(char (*tokens)[SK_TOKEN_SIZE], size_t count)
{
    randombytes_buf(tokens, count * sizeof *tokens);
    for (size_t i = 0; i < count; i++) {
        unsigned char bits[SK_TOKEN_DIGITS / 2];
        memcpy(bits, tokens[i], sizeof bits);
        sodium_bin2hex(tokens[i], SK_TOKEN_SIZE, bits, sizeof bits);
    }
}

void sk_random_codes(char (*codes)[SK_GENERATED_CODE_SIZE], size_t count)
{
    randombytes_buf(codes, count * sizeof *codes);
    for (size_t i = 0; i < count; i++) {
        uint32_t head;
        uint16_t tail;
        memcpy(&head, codes[i], sizeof head);
        memcpy(&tail, codes[i] + sizeof head, sizeof tail);
        snprintf(codes[i], SK_GENERATED_CODE_SIZE, "%08X-%04X", head, tail);
    }
}

/* apr_uuid_get may derive its bits from the time, which anybody can guess. */
void sk_random_uuid(char uuid[SK_UUID_SIZE])
{
    apr_uuid_t bits;
    randombytes_buf(bits.data, sizeof bits.data);
    bits.data[6] = (bits.data[6] & 0x0f) | 0x40;
    bits.data[8] = (bits.data[8] & 0x3f) | 0x80;
    apr_uuid_format(uuid, &bits);
    for (char *digit = uuid; *digit; digit++)
        *digit = (char)apr_toupper(*digit);
}

int64_t sk_random_id(void)
{
    uint64_t bits;
    randombytes_buf(&bits, sizeof bits);
    return (int64_t)(bits >> 12) + 1;
}
