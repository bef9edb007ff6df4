/* A unit's code. It is compared byte for byte. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

#define SK_CODE_CHARACTERS_MAX 64
#define SK_CODE_SIZE (4 * SK_CODE_CHARACTERS_MAX + 1)

/* One to 64 characters of UTF-8, none of them a control character. */
bool sk_code_is_valid(const char *code, size_t size);
