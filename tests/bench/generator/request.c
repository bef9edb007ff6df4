#include "request.h"

#include <stdio.h>
#include <string.h>

#define HOST "Host: 127.0.0.1\r\n"

/* The token is the one that workloads/guarded.py signs in. */
static int format_signed_in(char *text, const plan_t *plan, long buyer, const char *route,
                            const char *path)
{
    return snprintf(text, REQUEST_MAX_BYTES,
                    "POST %s/%s%s?id=%ld HTTP/1.1\r\n" HOST
                    "Cookie: token=%016lx%016lx\r\nContent-Length: 0\r\n\r\n",
                    plan->target, route, path, plan->guarded_event, plan->guarded_event, buyer);
}

int request_format_first(char *text, const plan_t *plan, long buyer)
{
    if (plan->guarded_event)
        return format_signed_in(text, plan, buyer, "path", "");
    return snprintf(text, REQUEST_MAX_BYTES, "GET %s&phone=%ld HTTP/1.1\r\n" HOST "\r\n",
                    plan->target, plan->first_phone + buyer);
}

int request_format_hidden(char *text, const plan_t *plan, long buyer, const char *body)
{
    char path[256];
    const char *field = strstr(body, "\"path\"");
    if (!field || sscanf(field, "\"path\" : \"%255[^\"]", path) != 1)
        return -1;
    return format_signed_in(text, plan, buyer, "seckill/", path);
}
