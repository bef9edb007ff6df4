#include "mysql/statement.h"

#include "model/phone.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define INTEGER_SIZE 21

/* Room for extra bytes and a terminator, at the statement's end. */
static char *reserve(sk_statement_t *statement, size_t extra)
{
    size_t needed = statement->size + extra + 1;
    if (needed > statement->capacity) {
        statement->capacity = 4 * needed;
        char *larger = apr_palloc(statement->pool, statement->capacity);
        statement->text = memcpy(larger, statement->text, statement->size);
    }
    return statement->text + statement->size;
}

sk_statement_t sk_statement_make(sk_mysql_t *mysql, apr_pool_t *pool, const char *sql)
{
    sk_statement_t statement = { .mysql = mysql, .pool = pool, .text = "" };
    sk_statement_add(&statement, sql);
    return statement;
}

void sk_statement_add(sk_statement_t *statement, const char *sql)
{
    size_t size = strlen(sql);
    memcpy(reserve(statement, size), sql, size + 1);
    statement->size += size;
}

void sk_statement_add_text(sk_statement_t *statement, const char *sql, const char *text)
{
    size_t size = strlen(text);
    sk_statement_add(statement, sql);
    sk_statement_add(statement, "'");
    char *end = reserve(statement, 2 * size);
    statement->size += mysql_real_escape_string(statement->mysql->handle, end, text, size);
    sk_statement_add(statement, "'");
}

void sk_statement_add_integer(sk_statement_t *statement, const char *sql, int64_t value)
{
    sk_statement_add(statement, sql);
    char *end = reserve(statement, INTEGER_SIZE);
    statement->size += (size_t)snprintf(end, INTEGER_SIZE, "%" PRId64, value);
}

void sk_statement_end_list(sk_statement_t *statement, const apr_array_header_t *texts)
{
    for (int i = 0; i < texts->nelts; i++)
        sk_statement_add_text(statement, ",", APR_ARRAY_IDX(texts, i, const char *));
    sk_statement_add(statement, ")");
}

void sk_statement_add_phone(sk_statement_t *statement, const char *sql, const char *phone)
{
    sk_phone_variants_t variants = sk_phone_variants(phone);
    sk_statement_add_text(statement, sql, phone);
    for (int i = 0; i < variants.count; i++)
        sk_statement_add_text(statement, ",", variants.phones[i]);
}

sk_outcome_t sk_statement_run(const sk_statement_t *statement)
{
    return sk_mysql_run(statement->mysql, statement->text);
}

sk_outcome_t sk_statement_select(const sk_statement_t *statement, MYSQL_RES **rows)
{
    return sk_mysql_select(statement->mysql, statement->pool, rows, "%s", statement->text);
}
