/* Replies that are the same for everybody, which any cache may keep if it asks before each use. */
#pragma once

#include "http/request.h"

/* Sends the request's reply with an ETag, or 304 to a client that has it. The tag is a digest of
 * the body, so all nodes agree on it. */
void sk_etag_send_reply(sk_request_t *request);
