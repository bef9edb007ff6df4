/* Sends a document, which any cache may keep. */
#pragma once

#include "http/document.h"
#include "http/request.h"

/* With an ETag, or as 304 to a client that has it. The tag is a digest of the text, so all nodes
 * agree on it. */
void sk_etag_send(sk_request_t *request, const sk_document_t *document, const char *cache_control);
