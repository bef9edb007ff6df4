#include "support.h"

#include <apr_general.h>
#include <apr_strings.h>
#include <stdlib.h>

apr_pool_t *test_pool;

int test_begin(void **state __attribute__((unused)))
{
    srand48(20270108);
    return apr_initialize() != APR_SUCCESS || apr_pool_create(&test_pool, NULL) != APR_SUCCESS;
}

int test_end(void **state __attribute__((unused)))
{
    apr_terminate();
    return 0;
}

void assert_refused(sk_outcome_t outcome, const char *words)
{
    if (outcome != SK_BAD_REQUEST || !strstr(sk_cause(outcome), words))
        fail_msg("expected a refusal with \"%s\", got \"%s\"", words, sk_cause(outcome));
    sk_cause_forget();
}

uint64_t random_below(uint64_t limit)
{
    uint64_t high = (uint64_t)lrand48();
    return (high << 31 | (uint64_t)lrand48()) % limit;
}

char *random_text(const char *const *pieces, size_t piece_count, size_t max_pieces)
{
    char *text = apr_pstrdup(test_pool, "");
    for (uint64_t left = random_below(max_pieces + 1); left > 0; left--)
        text = apr_pstrcat(test_pool, text, pieces[random_below(piece_count)], NULL);
    return text;
}
