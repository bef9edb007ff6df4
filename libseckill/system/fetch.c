#include "system/fetch.h"

#include <curl/curl.h>
#include <string.h>

typedef struct {
    char *text;
    size_t size;
    size_t size_max;
} body_t;

static size_t append(const char *bytes, size_t one, size_t size, void *baton)
{
    (void)one;
    body_t *body = baton;
    if (size > body->size_max - body->size)
        return 0;
    memcpy(body->text + body->size, bytes, size);
    body->size += size;
    return size;
}

sk_outcome_t sk_fetch(apr_pool_t *pool, const char *url, int64_t timeout_ms, size_t size_max,
                      const char **text)
{
    body_t body = { apr_pcalloc(pool, size_max + 1), 0, size_max };
    *text = body.text;
    CURL *easy = curl_easy_init();
    curl_easy_setopt(easy, CURLOPT_URL, url);
    curl_easy_setopt(easy, CURLOPT_PROTOCOLS_STR, "http,https");
    curl_easy_setopt(easy, CURLOPT_USERAGENT, "mod_seckill");
    curl_easy_setopt(easy, CURLOPT_TIMEOUT_MS, (long)timeout_ms);
    curl_easy_setopt(easy, CURLOPT_NOSIGNAL, 1L);
    /* Or a name server that does not answer would be waited for beyond the time-out. */
    curl_easy_setopt(easy, CURLOPT_QUICK_EXIT, 1L);
    curl_easy_setopt(easy, CURLOPT_WRITEFUNCTION, append);
    curl_easy_setopt(easy, CURLOPT_WRITEDATA, &body);
    CURLcode result = curl_easy_perform(easy);
    long status = 0;
    curl_easy_getinfo(easy, CURLINFO_RESPONSE_CODE, &status);
    curl_easy_cleanup(easy);
    if (status && status != 200)
        return sk_fail(SK_UNAVAILABLE, "HTTP status %ld", status);
    if (result == CURLE_WRITE_ERROR)
        return sk_fail(SK_UNAVAILABLE, "The reply is too long");
    return result == CURLE_OK ? SK_OK : sk_fail(SK_UNAVAILABLE, "%s", curl_easy_strerror(result));
}
