/* Finds equal codes in an array. It takes 8 bytes a code, a sixth of what apr_hash would. */
#pragma once

#include <apr_pools.h>
#include <stdbool.h>

typedef struct sk_code_set sk_code_set_t;

/* For up to capacity valid codes of the array, which may be filled as they are added. */
sk_code_set_t *sk_code_set_make(apr_pool_t *pool, const char *const *codes, size_t capacity,
                                bool ignore_case);

/* Adds codes[index] and returns index, or returns the index of an equal code that was added. */
size_t sk_code_set_add(sk_code_set_t *set, size_t index);
