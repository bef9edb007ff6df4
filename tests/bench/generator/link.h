/* A non-blocking connection to a loopback port, in the clear or over TLS. */
#pragma once

#include <openssl/ssl.h>
#include <stdbool.h>
#include <stddef.h>

typedef struct {
    int socket; /* or -1 */
    SSL *tls;   /* or NULL */
} link_t;

typedef enum {
    LINK_DONE,
    LINK_AWAITS_INPUT,
    LINK_AWAITS_ROOM,
    LINK_BROKEN
} link_result_t;

/* For a first visit: no session is resumed. Nor is the certificate checked, as that is the
 * client's work, and the client shares the server's cores. */
SSL_CTX *link_make_tls_client(void);

/* tls_client may be NULL. The link must be closed even if this fails. */
bool link_open(link_t *link, long port, SSL_CTX *tls_client);

/* The first one shakes hands. Repeat it, with the same text, once what it awaits is there. */
link_result_t link_send(link_t *link, const char *text, size_t length);

/* size must hold a TLS record, since epoll would not tell of the rest of one. */
link_result_t link_receive(link_t *link, char *buffer, size_t size, size_t *length);

void link_close(link_t *link);
