/* Unguessable values, from the kernel's generator. Any thread. */
#pragma once

#include <stddef.h>
#include <stdint.h>

#define SK_TOKEN_DIGITS 32
#define SK_TOKEN_SIZE (SK_TOKEN_DIGITS + 1)
#define SK_UUID_SIZE 37
#define SK_GENERATED_CODE_SIZE 14

/* 128 bits in lower-case hex. Asking for many at once costs one system call. */
void sk_random_tokens(char (*tokens)[SK_TOKEN_SIZE], size_t count);

/* Codes like 69221910-C1C2. Two may be equal: the database's key decides. */
void sk_random_codes(char (*codes)[SK_GENERATED_CODE_SIZE], size_t count);

/* Version 4, in upper case. */
void sk_random_uuid(char uuid[SK_UUID_SIZE]);

/* Positive and below 2^53, so that Lua and JavaScript hold it exactly. */
int64_t sk_random_id(void);
