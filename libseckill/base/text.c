#include "base/text.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <unictype.h>
#include <unistr.h>

bool sk_text_to_integer(const char *text, int64_t min, int64_t max, int64_t *value)
{
    /* strtoimax alone would also take leading spaces and a "+". */
    const char *digits = text + (*text == '-');
    if (*digits < '0' || *digits > '9')
        return false;
    char *end;
    errno = 0;
    intmax_t number = strtoimax(text, &end, 10);
    if (errno != 0 || *end != '\0' || number < min || number > max)
        return false;
    *value = number;
    return true;
}

static bool is_blank(ucs4_t character)
{
    return uc_is_property_white_space(character) ||
           uc_is_general_category_withtable(character, UC_CATEGORY_MASK_Cf);
}

void sk_text_trim(char *text)
{
    const uint8_t *at = (const uint8_t *)text, *start = at, *end = at;
    ucs4_t character;
    while ((at = u8_next(&character, at)))
        if (!is_blank(character))
            end = at;
        else if (start == end)
            start = end = at;
    memmove(text, start, (size_t)(end - start));
    text[end - start] = '\0';
}

bool sk_text_read_digits(const char *typed, char *digits, size_t size)
{
    size_t count = 0;
    ucs4_t character;
    for (const uint8_t *rest = (const uint8_t *)typed; (rest = u8_next(&character, rest));) {
        if (is_blank(character))
            continue;
        int digit = uc_decimal_value(character);
        if (digit < 0 || count + 1 == size)
            return false;
        digits[count++] = (char)('0' + digit);
    }
    digits[count] = '\0';
    return true;
}

bool sk_text_is_utf8(const char *text, size_t size)
{
    return !memchr(text, '\0', size) && !u8_check((const uint8_t *)text, size);
}

static bool is_control(ucs4_t character)
{
    return character < 0x20 || (character >= 0x7F && character <= 0x9F);
}

bool sk_text_is_line(const char *text, size_t size)
{
    for (size_t at = 0; at < size;) {
        ucs4_t character;
        int width = u8_mbtoucr(&character, (const uint8_t *)text + at, size - at);
        if (width < 0 || is_control(character))
            return false;
        at += (size_t)width;
    }
    return true;
}

size_t sk_text_characters(const char *text, size_t size)
{
    return u8_mbsnlen((const uint8_t *)text, size);
}

size_t sk_text_prefix_size(const char *text, size_t max_size)
{
    size_t size = strnlen(text, max_size);
    const char *malformed = (const char *)u8_check((const uint8_t *)text, size);
    return malformed ? (size_t)(malformed - text) : size;
}

size_t sk_text_line_prefix_size(const char *text, size_t max_size)
{
    size_t size = sk_text_prefix_size(text, max_size);
    while (!sk_text_is_line(text, size))
        size--;
    return size;
}

bool sk_text_is_hex(const char *text, size_t digits)
{
    return strspn(text, "0123456789abcdef") == digits && text[digits] == '\0';
}
