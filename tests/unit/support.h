/* What the unit tests share: cmocka, a pool for each test, and repeatable random input. */
#pragma once

#include "base/outcome.h"

#include <apr_pools.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#define COUNT(array) (sizeof(array) / sizeof *(array))
#define PROPERTY_ROUNDS 20000

/* Each test starts with an empty pool and the same random sequence, so a failure repeats. */
#define TEST(function) cmocka_unit_test_setup_teardown(function, test_begin, test_end)
#define TEST_CASE(name) static void name(void **state __attribute__((unused)))

extern apr_pool_t *test_pool;
int test_begin(void **state);
int test_end(void **state);

/* Fails the test unless outcome is SK_BAD_REQUEST with a cause that holds words. */
void assert_refused(sk_outcome_t outcome, const char *words);

uint64_t random_below(uint64_t limit);
#define RANDOM_ITEM(array) ((array)[random_below(COUNT(array))])

/* Up to max_pieces random pieces in a row, in test_pool. */
char *random_text(const char *const *pieces, size_t piece_count, size_t max_pieces);
