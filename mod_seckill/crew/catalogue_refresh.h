/* Keeps the node's copy of the catalogue fresh. Buyers read only that copy, so no crowd, however
 * cold the node or odd the ids, reaches MySQL. Any thread. */
#pragma once

#include "mysql/connection.h"

/* Reads the catalogue again if it has changed, or if SeckillGoodsRefresh is over. */
sk_outcome_t sk_catalogue_refresh(sk_mysql_t *mysql, apr_pool_t *pool);

/* Makes a request wait briefly while a new node reads it for the first time. */
sk_outcome_t sk_catalogue_await(void);
