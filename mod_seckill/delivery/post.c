#include "delivery/post.h"

#include "system/clock.h"

#include <apr_strings.h>
#include <curl/curl.h>

struct sk_poster {
    CURLM *multi;
};

typedef struct {
    apr_pool_t *pool;
    void *baton;
    CURLM *multi;
    CURL *easy;
    struct curl_slist *headers;
} transfer_t;

void sk_post_prepare_child(void)
{
    curl_global_init(CURL_GLOBAL_DEFAULT);
}

static apr_status_t free_poster(void *poster)
{
    curl_multi_cleanup(((sk_poster_t *)poster)->multi);
    return APR_SUCCESS;
}

sk_poster_t *sk_poster_make(apr_pool_t *pool)
{
    sk_poster_t *poster = apr_palloc(pool, sizeof *poster);
    poster->multi = curl_multi_init();
    apr_pool_cleanup_register(pool, poster, free_poster, apr_pool_cleanup_null);
    return poster;
}

static apr_status_t free_transfer(void *baton)
{
    transfer_t *transfer = baton;
    curl_multi_remove_handle(transfer->multi, transfer->easy);
    curl_easy_cleanup(transfer->easy);
    curl_slist_free_all(transfer->headers);
    return APR_SUCCESS;
}

static size_t discard(const char *bytes, size_t size, size_t count, void *unused)
{
    (void)bytes, (void)unused;
    return size * count;
}

void sk_poster_start(sk_poster_t *poster, apr_pool_t *pool, const sk_post_t *post,
                     int64_t timeout_ms, void *baton)
{
    transfer_t *transfer = apr_palloc(pool, sizeof *transfer);
    *transfer = (transfer_t){ pool, baton, poster->multi, curl_easy_init(),
                              curl_slist_append(NULL, "Expect:") };
    apr_pool_cleanup_register(pool, transfer, free_transfer, apr_pool_cleanup_null);
    for (int i = 0; i < post->headers->nelts; i++)
        transfer->headers =
            curl_slist_append(transfer->headers, APR_ARRAY_IDX(post->headers, i, const char *));
    CURL *easy = transfer->easy;
    curl_easy_setopt(easy, CURLOPT_URL, post->url);
    curl_easy_setopt(easy, CURLOPT_PROTOCOLS_STR, "http,https");
    curl_easy_setopt(easy, CURLOPT_USERAGENT, "mod_seckill");
    curl_easy_setopt(easy, CURLOPT_HTTPHEADER, transfer->headers);
    if (post->body)
        curl_easy_setopt(easy, CURLOPT_POSTFIELDS, post->body);
    curl_easy_setopt(easy, CURLOPT_TIMEOUT_MS, (long)timeout_ms);
    curl_easy_setopt(easy, CURLOPT_NOSIGNAL, 1L);
    curl_easy_setopt(easy, CURLOPT_WRITEFUNCTION, discard);
    curl_easy_setopt(easy, CURLOPT_PRIVATE, transfer);
    curl_multi_add_handle(poster->multi, easy);
}

void sk_poster_run(sk_poster_t *poster, int64_t wait_ms)
{
    int64_t deadline_ms = sk_clock_steady_ms() + wait_ms;
    for (int running; curl_multi_perform(poster->multi, &running) == CURLM_OK && running > 0;) {
        int64_t left_ms = deadline_ms - sk_clock_steady_ms();
        if (left_ms <= 0)
            return;
        curl_multi_poll(poster->multi, NULL, 0, (int)left_ms, NULL);
    }
}

bool sk_poster_next_result(sk_poster_t *poster, sk_post_result_t *result)
{
    int unread;
    const CURLMsg *done = curl_multi_info_read(poster->multi, &unread);
    if (!done)
        return false;
    char *private;
    long status = 0;
    curl_easy_getinfo(done->easy_handle, CURLINFO_PRIVATE, &private);
    curl_easy_getinfo(done->easy_handle, CURLINFO_RESPONSE_CODE, &status);
    const transfer_t *transfer = (const transfer_t *)private;
    *result = (sk_post_result_t){ transfer->baton, NULL };
    if (done->data.result != CURLE_OK)
        result->error = curl_easy_strerror(done->data.result);
    else if (status / 100 != 2)
        result->error = apr_psprintf(transfer->pool, "HTTP status %ld", status);
    return true;
}
