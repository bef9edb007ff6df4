/* One unit of an event's stock, as each store sees it. */
#pragma once

#include "model/order.h"

/* What Redis has under a code. */
typedef struct {
    bool listed;      /* in sn:<eid> */
    bool free;        /* on offer */
    bool taken;       /* it has a tr: hash */
    bool indexed;     /* the buyers' index leads from that hash's buyer to this code */
    sk_order_t order; /* that hash; without an id if the nginx service wrote it */
} sk_unit_copy_t;

typedef struct {
    const char *code;
    int64_t sequence;
    int64_t score;
    sk_order_t holder; /* in MySQL */
    sk_unit_copy_t in_redis;
} sk_unit_t;
