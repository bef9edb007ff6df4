/* The catalogue's table. */
#pragma once

#include "model/item.h"
#include "mysql/connection.h"

#include <apr_tables.h>

/* SK_NOT_FOUND if there is no such item. */
sk_outcome_t sk_goods_load(sk_mysql_t *mysql, apr_pool_t *pool, int64_t id, sk_item_t *item);

/* An array of sk_item_t, by id. */
sk_outcome_t sk_goods_load_all(sk_mysql_t *mysql, apr_pool_t *pool, apr_array_header_t **items);

/* The sum of the items' versions, which every change raises. */
sk_outcome_t sk_goods_stamp(sk_mysql_t *mysql, apr_pool_t *pool, int64_t *stamp);

typedef struct {
    int64_t id;
    const int64_t *if_version; /* see model/revision.h */
    const char *actor;
    /* Gets the stored item, or a blank one of version 0. After a deadlock it runs again. */
    sk_outcome_t (*edit)(void *baton, sk_item_t *item);
    void *baton;
} sk_item_change_t;

/* Creates or changes an item, with its entry in the audit trail. Safe to repeat. */
sk_outcome_t sk_goods_change(sk_mysql_t *mysql, apr_pool_t *pool, const sk_item_change_t *change,
                             sk_item_t *item);
