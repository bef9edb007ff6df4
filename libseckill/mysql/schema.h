/* The migrations in sql/, which the build embeds, and whether this build may use a database.
 *
 * Two tables say what a database has. The largest number in schema_migrations is its *version*,
 * which names the oldest release that may use it: each release refuses a version above its own.
 * Migrations 001 to 006 each raised it. Later ones are *additions*, which older releases can
 * ignore, so they leave the version alone and are listed in schema_additions. That list is a set:
 * numbers may have gaps, and may be applied out of order. */
#pragma once

#include "mysql/connection.h"

/* The version of release 1.0.0, and the one that migrating leads to. */
#define SK_SCHEMA_BASE_VERSION 6

/* The highest version that this build accepts. Storing it shuts release 1.0.0 out for good, which
 * must happen before the database gets any data that 1.0.0 would misread. */
#define SK_SCHEMA_OWN_VERSION 7

/* 0 for a database that was never migrated. */
sk_outcome_t sk_schema_read_version(sk_mysql_t *mysql, apr_pool_t *pool, int64_t *version);

/* Stores SK_SCHEMA_OWN_VERSION. Safe to repeat. */
sk_outcome_t sk_schema_raise(sk_mysql_t *mysql, apr_pool_t *pool);

/* SK_UNAVAILABLE, with what to do as the cause, if the database lacks one of this build's
 * migrations or its version is too high. A later release's additions are no obstacle. */
sk_outcome_t sk_schema_check(sk_mysql_t *mysql, apr_pool_t *pool);

/* Applies the missing migrations in order, telling applied each one's file name. Safe to repeat,
 * to run twice at once, and to resume after a crash. The connection needs a long read time-out.
 *
 * A half-applied file is run again from its start, skipping DDL whose table, column, key or
 * constraint is already there, or already gone. Any other statement must be safe to repeat. */
sk_outcome_t sk_schema_migrate(sk_mysql_t *mysql, apr_pool_t *pool,
                               void (*applied)(const char *name));
