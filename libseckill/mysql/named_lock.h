/* Tells other processes that they need not do some work on an event too. Such a lock ends with its
 * session: at once if its owner is killed, and after SK_MYSQL_IDLE_LIMIT_S if that freezes. So
 * nothing may rely on it for its safety. */
#pragma once

#include "mysql/connection.h"

/* work is a word of the caller's own, such as "check". */
sk_outcome_t sk_named_lock_try(sk_mysql_t *mysql, apr_pool_t *pool, const char *work,
                               int64_t event_id, bool *is_locked);

/* Does nothing if the connection is lost. */
sk_outcome_t sk_named_lock_release(sk_mysql_t *mysql, apr_pool_t *pool, const char *work,
                                   int64_t event_id);
