/* What the command line asks the crowd to do. */
#pragma once

#include <stdbool.h>

/* A limit of 0 is no limit. The run ends at the first limit that it reaches. */
typedef struct {
    long port;
    long connections;
    long own_connections; /* if set, each buyer connects anew, and hangs up at the end */
    long tls;
    long requests;
    long requests_each;
    long seconds;
    long until_status;
    long timeout_s;
    long first_phone;
    long guarded_event;      /* if set, each buyer is signed in and first asks for a hidden path */
    const char *target;      /* "&phone=" and a new number follow it */
    const char *script_path; /* in place of target: each buyer sends these requests in turn */
    long one_each;           /* or else: the buyers take one of them each, round and round */
    const char *wins_path;
} plan_t;

/* Takes NAME=VALUE words, and says on stderr what is wrong with them. */
bool plan_parse(plan_t *plan, int count, char **words);
