/* The series of /admin/metrics. What cannot be known is left out, never shown as 0. Any thread. */
#pragma once

#include "mysql/connection.h"
#include "watch/exposition.h"

/* node_series.c: requests, children and health, which need no store. */
void sk_series_of_node(sk_exposition_t *page);

/* sale_series.c: the events and the queue, from the board; the outbox and the reconciler. */
void sk_series_of_events(sk_exposition_t *page);
sk_outcome_t sk_series_of_mysql(sk_exposition_t *page, sk_mysql_t *mysql);
