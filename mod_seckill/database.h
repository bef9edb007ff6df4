/* MySQL connections from mod_dbd, with the time-outs that its driver lacks. */
#pragma once

#include "mysql/connection.h"

/* Any thread. Lends a connection until pool is cleared. Fails, and begins an outage, if MySQL does
 * not answer or sk_schema_check refuses the database. */
sk_outcome_t sk_database_borrow(apr_pool_t *pool, sk_mysql_t **mysql);

/* Whether some thread is still inside mod_dbd, whose pools must then not be destroyed. */
bool sk_database_is_in_use(void);
