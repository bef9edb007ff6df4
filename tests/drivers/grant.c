/* Runs sk_grant outside Apache: grant RECONCILER_CONFIG EVENT. Reads a phone a line, which is also
 * that buyer's credential, and prints a line for each: the outcome, and any order's id and code. */
#include "flow/grant.h"
#include "../../reconciler/config.h"
#include "mysql/outbox.h"
#include "system/pool.h"

#include <apr_general.h>
#include <apr_strings.h>
#include <sodium.h>
#include <stdio.h>
#include <string.h>

static apr_array_header_t *read_buyers(apr_pool_t *pool)
{
    apr_array_header_t *grants = apr_array_make(pool, 16, sizeof(sk_grant_t));
    for (char phone[64]; fgets(phone, sizeof phone, stdin);) {
        sk_buyer_t *buyer = &APR_ARRAY_PUSH(grants, sk_grant_t).buyer;
        phone[strcspn(phone, "\n")] = '\0';
        apr_cpystrn(buyer->phone, phone, sizeof buyer->phone);
        sk_buyer_set_identity(buyer, phone);
    }
    return grants;
}

static sk_outcome_t run(apr_pool_t *pool, const char *config_path, int64_t event_id)
{
    sk_config_t config;
    sk_mysql_t mysql;
    SK_TRY(sk_config_read(pool, config_path, &config));
    SK_TRY(sk_database_connect(pool, &config.mysql, config.mysql.timeout_ms, &mysql));
    sk_stores_t stores = { .redis = sk_redis_make(pool, &config.redis), .mysql = &mysql };
    SK_TRY(sk_channels_load(&mysql, pool, &stores.channels));
    apr_array_header_t *buyers = read_buyers(pool);
    sk_grant_t *grants = (sk_grant_t *)buyers->elts;
    sk_outcome_t outcome = sk_grant(&stores, pool, event_id, grants, (size_t)buyers->nelts);
    for (const sk_grant_t *grant = grants; grant < grants + buyers->nelts; grant++)
        if (grant->outcome == SK_OK)
            printf("ok %s %s\n", grant->order.id, grant->order.code);
        else
            puts(sk_outcome_reason(grant->outcome));
    return outcome;
}

int main(int argc, char **argv)
{
    if (argc != 3 || apr_initialize() != APR_SUCCESS || sodium_init() < 0)
        return 2;
    sk_outcome_t outcome = run(sk_pool_make(NULL), argv[1], apr_atoi64(argv[2]));
    if (outcome != SK_OK)
        fprintf(stderr, "%s\n", sk_cause(outcome));
    apr_terminate();
    return outcome != SK_OK;
}
