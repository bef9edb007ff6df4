/* MySQL connections from mod_dbd, with the time-outs that its driver lacks. */
#pragma once

#include "mysql/connection.h"

/* Any thread. Lends a connection to a database of this build's schema until pool is cleared. A
 * failure begins an outage. */
sk_outcome_t sk_database_borrow(apr_pool_t *pool, sk_mysql_t **mysql);

/* Whether some thread is still inside mod_dbd, whose pools must then not be destroyed. */
bool sk_database_is_in_use(void);
