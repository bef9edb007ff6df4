#include "redis/address.h"

#include "base/text.h"

#include <apr_strings.h>
#include <apr_uri.h>
#include <string.h>
#include <sys/un.h>

#define NAME_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789.-_"
#define IPV6_CHARACTERS NAME_CHARACTERS ":%" /* a zone, as in fe80::1%eth0, is a name */
#define SOCKET_PATH_MAX_SIZE (sizeof((struct sockaddr_un *)NULL)->sun_path - 1)

static sk_outcome_t parse_socket(apr_pool_t *pool, const char *path, sk_endpoint_t *endpoint)
{
    if (strlen(path) > SOCKET_PATH_MAX_SIZE)
        return sk_fail(SK_BAD_REQUEST, "The socket's path is too long. The limit is %zu bytes.",
                       SOCKET_PATH_MAX_SIZE);
    *endpoint = (sk_endpoint_t){ apr_pstrdup(pool, path), 0 };
    return SK_OK;
}

/* APR takes any text for a host, so "redis 6379" would fail only later, as an unknown name. */
static bool is_host(const char *host, bool is_bracketed)
{
    return *host && !host[strspn(host, is_bracketed ? IPV6_CHARACTERS : NAME_CHARACTERS)];
}

/* The causes never repeat text: it may be a URL with a password in it. */
sk_outcome_t sk_endpoint_parse(apr_pool_t *pool, const char *text, int default_port,
                               sk_endpoint_t *endpoint)
{
    if (*text == '/')
        return parse_socket(pool, text, endpoint);
    int64_t port = default_port;
    apr_uri_t uri;
    /* The port is read from its text, because APR wraps 65536 around to 0. */
    if (apr_uri_parse(pool, apr_pstrcat(pool, "redis://", text, NULL), &uri) != APR_SUCCESS ||
        strpbrk(text, "@/?#") || !uri.hostname || !is_host(uri.hostname, *text == '[') ||
        (uri.port_str && !sk_text_to_integer(uri.port_str, 1, 65535, &port)))
        return sk_fail(SK_BAD_REQUEST, "The address must be host, host:port, [IPv6]:port or "
                                       "/path/of/socket, with a port from 1 to 65535.");
    *endpoint = (sk_endpoint_t){ uri.hostname, (int)port };
    return SK_OK;
}

sk_outcome_t sk_sentinels_parse(apr_pool_t *pool, const char *text, sk_redis_address_t *address)
{
    const char *separators = " \t,";
    char *rest;
    address->primary_name = apr_strtok(apr_pstrdup(pool, text), separators, &rest);
    address->sentinel_count = 0;
    for (char *word; address->primary_name && (word = apr_strtok(NULL, separators, &rest));) {
        if (address->sentinel_count == SK_SENTINELS_MAX)
            return sk_fail(SK_BAD_REQUEST, "The limit is %d sentinels.", SK_SENTINELS_MAX);
        SK_TRY(
            sk_endpoint_parse(pool, word, 26379, &address->sentinels[address->sentinel_count++]));
    }
    if (address->sentinel_count == 0 || strchr(address->primary_name, ':'))
        return sk_fail(SK_BAD_REQUEST, "Give the primary's name and then its sentinels, such as: "
                                       "seckill sentinel1:26379 sentinel2:26379");
    return SK_OK;
}
