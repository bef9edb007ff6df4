/* The table of routes, and the checks that all of them share. */
#pragma once

#include <httpd.h>
#include <stdbool.h>

/* The parent, once shared memory is attached: finds each route its meter. */
void sk_routes_attach_meters(void);

/* Whether the path is the API's. */
bool sk_routes_own(const char *path);

/* Before authentication: limits the body's time, and has Apache's own refusals of this request
 * answered as the API's. Returns OK, or the status that answers a preflight. */
int sk_routes_prepare(request_rec *r);

void sk_routes_serve(request_rec *r);
