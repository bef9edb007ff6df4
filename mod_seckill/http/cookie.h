/* Cookies that hold a token of the server's making. */
#pragma once

#include "model/random.h"

#include <httpd.h>
#include <stdbool.h>

#define SK_VISITOR_COOKIE "DM_SK_UID"

/* False if it is absent or malformed. */
bool sk_cookie_read(const request_rec *r, const char *name, char token[SK_TOKEN_SIZE]);

void sk_cookie_write(request_rec *r, const char *name, const char *token, int64_t max_age_s);

/* The visitor's token. If the request has none, the reply sets a new one. */
void sk_cookie_ensure_visitor(request_rec *r, char token[SK_TOKEN_SIZE]);
