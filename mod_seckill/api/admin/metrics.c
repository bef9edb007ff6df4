/* For Prometheus. It answers whichever store is down, as that is when it is needed most. */
#include "api/admin/admin.h"
#include "http/reply.h"
#include "shm/outage.h"
#include "watch/series.h"

sk_outcome_t sk_api_metrics(sk_request_t *request)
{
    sk_exposition_t page = sk_exposition_make(request->pool);
    if (!sk_outage_is_on(SK_OUTAGE_MYSQL) && sk_request_open_stores(request) == SK_OK)
        sk_request_close_stores(request, sk_series_of_mysql(&page, request->stores.mysql));
    sk_series_of_events(&page);
    sk_series_of_node(&page);
    const char *text = sk_exposition_text(&page);
    sk_reply_send_bytes(request, SK_EXPOSITION_TYPE, text, strlen(text));
    return SK_OK;
}
