#include "model/code.h"

#include "base/text.h"

bool sk_code_is_valid(const char *code, size_t size)
{
    return size > 0 && sk_text_is_line(code, size) &&
           sk_text_characters(code, size) <= SK_CODE_CHARACTERS_MAX;
}
