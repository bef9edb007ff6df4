#include "link.h"

#include <err.h>
#include <errno.h>
#include <netinet/in.h>
#include <netinet/tcp.h>
#include <openssl/err.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <unistd.h>

SSL_CTX *link_make_tls_client(void)
{
    SSL_CTX *client = SSL_CTX_new(TLS_client_method());
    /* As browsers prefer. A system's own first choice, such as P-384, can cost many times more. */
    if (!client || !SSL_CTX_set1_groups_list(client, "X25519"))
        errx(EXIT_FAILURE, "cannot set up TLS");
    return client;
}

static void start_tls(link_t *link, SSL_CTX *client)
{
    /* Otherwise the first request would wait for the server to acknowledge the handshake's end. */
    const int on = 1;
    if (setsockopt(link->socket, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on) != 0)
        err(EXIT_FAILURE, "setsockopt");
    link->tls = SSL_new(client);
    if (!link->tls || !SSL_set_fd(link->tls, link->socket))
        errx(EXIT_FAILURE, "cannot start TLS");
    SSL_set_connect_state(link->tls);
}

bool link_open(link_t *link, long port, SSL_CTX *tls_client)
{
    const struct sockaddr_in address = { .sin_family = AF_INET,
                                         .sin_port = htons((uint16_t)port),
                                         .sin_addr.s_addr = htonl(INADDR_LOOPBACK) };
    link->socket = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK, 0);
    if (link->socket < 0)
        err(EXIT_FAILURE, "socket");
    if (tls_client)
        start_tls(link, tls_client);
    int result = connect(link->socket, (const struct sockaddr *)&address, sizeof address);
    if (result != 0 && errno == EADDRNOTAVAIL)
        err(EXIT_FAILURE, "out of local ports");
    return result == 0 || errno == EINPROGRESS;
}

static link_result_t tls_result(const link_t *link, int returned)
{
    switch (SSL_get_error(link->tls, returned)) {
    case SSL_ERROR_NONE:
        return LINK_DONE;
    case SSL_ERROR_WANT_READ:
        return LINK_AWAITS_INPUT;
    case SSL_ERROR_WANT_WRITE:
        return LINK_AWAITS_ROOM;
    default:
        ERR_clear_error(); /* or the next link would seem broken too */
        return LINK_BROKEN;
    }
}

/* A request is far smaller than an empty socket buffer, so it goes whole or not at all. */
link_result_t link_send(link_t *link, const char *text, size_t length)
{
    if (link->tls)
        return tls_result(link, SSL_write(link->tls, text, (int)length));
    ssize_t sent = send(link->socket, text, length, 0);
    if (sent == (ssize_t)length)
        return LINK_DONE;
    return sent < 0 && errno == EAGAIN ? LINK_AWAITS_ROOM : LINK_BROKEN;
}

link_result_t link_receive(link_t *link, char *buffer, size_t size, size_t *length)
{
    if (link->tls)
        return tls_result(link, SSL_read_ex(link->tls, buffer, size, length));
    ssize_t received = recv(link->socket, buffer, size, 0);
    if (received <= 0)
        return received < 0 && errno == EAGAIN ? LINK_AWAITS_INPUT : LINK_BROKEN;
    *length = (size_t)received;
    return LINK_DONE;
}

void link_close(link_t *link)
{
    if (link->socket < 0)
        return;
    SSL_free(link->tls);
    close(link->socket);
    *link = (link_t){ .socket = -1 };
}
