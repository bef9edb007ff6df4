/* The schema's version, and the migrations in sql/, which the build embeds. */
#pragma once

#include "mysql/connection.h"

/* The version that this build reads and writes. */
int sk_schema_version(void);

/* SK_UNAVAILABLE, with what to do as the cause, unless the database has exactly that version. */
sk_outcome_t sk_schema_check(sk_mysql_t *mysql, apr_pool_t *pool);

/* Applies the missing migrations in order, telling applied each one's file name. Safe to repeat,
 * to run twice at once, and to resume after a crash. The connection needs a long read time-out.
 *
 * A half-applied file is run again from its start, skipping DDL whose table, column, key or
 * constraint is already there, or already gone. Any other statement must be safe to repeat. */
sk_outcome_t sk_schema_migrate(sk_mysql_t *mysql, apr_pool_t *pool,
                               void (*applied)(const char *name));
