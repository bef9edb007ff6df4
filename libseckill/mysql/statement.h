/* Builds a long statement piece by piece. */
#pragma once

#include "mysql/connection.h"

#include <apr_tables.h>

typedef struct {
    sk_mysql_t *mysql;
    apr_pool_t *pool;
    char *text;
    size_t size;
    size_t capacity;
} sk_statement_t;

sk_statement_t sk_statement_make(sk_mysql_t *mysql, apr_pool_t *pool, const char *sql);

/* Each of these adds sql first, and then the value as a literal. */
void sk_statement_add(sk_statement_t *statement, const char *sql);
void sk_statement_add_text(sk_statement_t *statement, const char *sql, const char *text);
void sk_statement_add_integer(sk_statement_t *statement, const char *sql, int64_t value);
/* For the rest of a list: a comma and each of an array of const char *, and then ")". */
void sk_statement_end_list(sk_statement_t *statement, const apr_array_header_t *texts);
/* For an IN list: a phone, or another buyer's key, and then each of its sk_phone_variants. */
void sk_statement_add_phone(sk_statement_t *statement, const char *sql, const char *phone);

sk_outcome_t sk_statement_run(const sk_statement_t *statement);
sk_outcome_t sk_statement_select(const sk_statement_t *statement, MYSQL_RES **rows);
