/* An item of the catalogue. It has no pointers, so it can live in shared memory. */
#pragma once

#include "model/event.h"

#define SK_GOODS_MAX 1000

typedef struct {
    int64_t id;
    int64_t version; /* 0 until MySQL has the item */
    int64_t price;   /* the list price, in minor units */
    char currency[SK_CURRENCY_SIZE];
    char name[255 + 1];
    char description[4096 + 1];
    char image[1024 + 1];
} sk_item_t;

/* Fills object as the API shows the item. */
void sk_item_describe(const sk_item_t *item, json_object *object);

/* An object with {from, to} for each field that differs. */
json_object *sk_item_differences(const sk_item_t *before, const sk_item_t *after, apr_pool_t *pool);
