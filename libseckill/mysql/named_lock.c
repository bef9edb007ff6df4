#include "mysql/named_lock.h"

#include <inttypes.h>

/* Lock names are server-wide, and at most 64 characters. */
#define NAME "LEFT(CONCAT('seckill %s %" PRId64 " ', DATABASE()), 64)"

sk_outcome_t sk_named_lock_try(sk_mysql_t *mysql, apr_pool_t *pool, const char *work,
                               int64_t event_id, bool *is_locked)
{
    int64_t granted;
    SK_TRY(sk_mysql_select_integer(mysql, pool, &granted, "SELECT GET_LOCK(" NAME ", 0)", work,
                                   event_id));
    *is_locked = granted;
    return SK_OK;
}

sk_outcome_t sk_named_lock_release(sk_mysql_t *mysql, apr_pool_t *pool, const char *work,
                                   int64_t event_id)
{
    if (sk_mysql_is_lost(mysql))
        return SK_OK;
    return sk_mysql_runf(mysql, pool, "DO RELEASE_LOCK(" NAME ")", work, event_id);
}
