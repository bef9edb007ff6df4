#include "delivery/post.h"

#include "system/pool.h"

#include <apr_strings.h>
#include <curl/curl.h>

#define POLL_MS 100

struct sk_poster {
    CURLM *multi;
};

typedef struct {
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

static void start(CURLM *multi, apr_pool_t *pool, sk_post_t *post, int64_t timeout_ms)
{
    transfer_t *transfer = apr_palloc(pool, sizeof *transfer);
    *transfer = (transfer_t){ multi, curl_easy_init(), curl_slist_append(NULL, "Expect:") };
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
    curl_easy_setopt(easy, CURLOPT_PRIVATE, post);
    post->error = "Apache restarted before the answer came";
    curl_multi_add_handle(multi, easy);
}

static void note_result(apr_pool_t *pool, const CURLMsg *done)
{
    char *private;
    long status = 0;
    curl_easy_getinfo(done->easy_handle, CURLINFO_PRIVATE, &private);
    curl_easy_getinfo(done->easy_handle, CURLINFO_RESPONSE_CODE, &status);
    sk_post_t *post = (sk_post_t *)private;
    if (done->data.result != CURLE_OK)
        post->error = curl_easy_strerror(done->data.result);
    else
        post->error = status / 100 == 2 ? NULL : apr_psprintf(pool, "HTTP status %ld", status);
}

void sk_poster_send(sk_poster_t *poster, apr_pool_t *pool, sk_post_t *posts, int count,
                    int64_t timeout_ms, bool (*carry_on)(void))
{
    apr_pool_t *transfers = sk_pool_make(pool);
    for (int i = 0; i < count; i++)
        if (posts[i].url)
            start(poster->multi, transfers, &posts[i], timeout_ms);
    int running, unread;
    while (curl_multi_perform(poster->multi, &running) == CURLM_OK && running > 0 && carry_on())
        curl_multi_poll(poster->multi, NULL, 0, POLL_MS, NULL);
    for (const CURLMsg *done; (done = curl_multi_info_read(poster->multi, &unread));)
        note_result(pool, done);
    apr_pool_destroy(transfers);
}
