#include "http/limit.h"

#include "config.h"

sk_outcome_t sk_limit_buyer(sk_request_t *request, sk_limit_kind_t kind, const char *buyer_key)
{
    if (sk_config.limits[kind].count == 0)
        return SK_OK;
    return sk_limits_spend(sk_request_redis(request), request->pool, kind, buyer_key,
                           sk_config.limits[kind], &request->retry_in_ms);
}
