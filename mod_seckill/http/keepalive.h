/* Keeps the crowd's connections through a rush.
 *
 * When all of a child's workers are busy, the event MPM closes its keep-alive connections, and the
 * requests on their way over them fail. A connection in the MPM's waiting-for-I/O state is queued
 * for a worker instead, so idle connections to the sale's host are handed back in that state. The
 * MPM then limits them by Timeout, not by KeepAliveTimeout. It takes Apache 2.4.63; with an older
 * one, or another MPM, this does nothing. */
#pragma once

#include <httpd.h>
#include <stdbool.h>

/* After the configuration has been read. */
void sk_keepalive_prepare(void);

bool sk_keepalive_is_on(void);

/* The request's connection is to be kept whenever it is idle. */
void sk_keepalive_keep(const request_rec *r);

/* A process_connection hook that goes ahead of all others. */
int sk_keepalive_process(conn_rec *connection);
