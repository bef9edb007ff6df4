#include "import/users.h"

#include "format/params.h"
#include "base/text.h"
#include "import/cell.h"
#include "import/decode.h"
#include "import/table.h"

#include <apr_lib.h>
#include <apr_strings.h>
#include <string.h>

#define CELL_SIZE_MAX 256

enum {
    PHONE,
    HASH,
    SALT,
    CELL_COUNT
};

static const char *const column_names[CELL_COUNT] = { "phone", "hash", "salt" };

static sk_outcome_t read_hash(const char *text, char hash[SK_MD5_DIGITS + 1])
{
    for (int i = 0; i < SK_MD5_DIGITS && text[i]; i++)
        hash[i] = (char)apr_tolower(text[i]);
    if (strlen(text) != SK_MD5_DIGITS || !sk_text_is_hex(hash, SK_MD5_DIGITS))
        return sk_fail(SK_BAD_REQUEST, "hash must be an MD5 hash of 32 hex digits.");
    return SK_OK;
}

static sk_outcome_t add_user(sk_user_list_t *list, const char *const cells[CELL_COUNT])
{
    for (int i = 0; i < CELL_COUNT; i++)
        if (!cells[i])
            return sk_fail(SK_BAD_REQUEST, "%s is missing.", column_names[i]);
    sk_legacy_user_t *user = apr_array_push(list->users);
    *user = (sk_legacy_user_t){ .salt = apr_pstrdup(list->users->pool, cells[SALT]) };
    if (!sk_phone_parse(cells[PHONE], list->phone_country, user->phone))
        return sk_fail(SK_BAD_REQUEST, "phone is not a mobile number.");
    SK_TRY(read_hash(cells[HASH], user->hash));
    return sk_salting_check(list->scheme.salting, "salt", user->salt);
}

static sk_outcome_t in_row(int line, sk_outcome_t outcome)
{
    return outcome == SK_OK ? SK_OK : sk_fail(outcome, "Row %d: %s", line, sk_cause(outcome));
}

static sk_outcome_t read_json_line(sk_user_list_t *list, apr_pool_t *pool, const char *line,
                                   size_t size)
{
    const char *cells[CELL_COUNT] = { 0 };
    sk_params_t *params = sk_params_make(pool);
    SK_TRY(sk_params_add_json(params, line, size));
    for (int i = 0; i < CELL_COUNT; i++)
        SK_TRY(sk_params_text(params, column_names[i], CELL_SIZE_MAX, &cells[i]));
    return add_user(list, cells);
}

static sk_outcome_t read_json_lines(sk_user_list_t *list, apr_pool_t *pool, const char *text)
{
    apr_pool_t *scratch;
    apr_pool_create(&scratch, pool);
    for (int line = 1; *text; line++, apr_pool_clear(scratch)) {
        size_t size = strcspn(text, "\n");
        if (strspn(text, " \t\r") < size)
            SK_TRY(in_row(line, read_json_line(list, scratch, text, size)));
        text += text[size] ? size + 1 : size;
    }
    return SK_OK;
}

typedef struct {
    int line;
    int count;               /* of the names that it has */
    int columns[CELL_COUNT]; /* -1 for one that it lacks */
} header_t;

static header_t as_header(apr_pool_t *pool, const sk_row_t *row)
{
    header_t header = { row->line, 0, { -1, -1, -1 } };
    for (int column = 0; column < row->width; column++) {
        const char *name = sk_cell_fold(pool, row->cells[column]);
        for (int i = 0; i < CELL_COUNT; i++)
            if (strcmp(name, column_names[i]) == 0) {
                header.count += header.columns[i] < 0;
                header.columns[i] = column;
            }
    }
    return header;
}

/* The first row with all of the names. What is above it is a title. */
static sk_outcome_t find_header(apr_pool_t *pool, const sk_head_t *head, header_t *header)
{
    *header = as_header(pool, &head->rows[0]);
    for (int row = 1; row < head->count && header->count < CELL_COUNT; row++) {
        header_t other = as_header(pool, &head->rows[row]);
        if (other.count > header->count)
            *header = other;
    }
    for (int i = 0; i < CELL_COUNT; i++)
        if (header->columns[i] < 0)
            return in_row(header->line, sk_fail(SK_BAD_REQUEST, "The header names no column %s.",
                                                column_names[i]));
    return SK_OK;
}

static sk_outcome_t read_row(sk_user_list_t *list, const header_t *header, const sk_row_t *row)
{
    const char *cells[CELL_COUNT];
    for (int i = 0; i < CELL_COUNT; i++)
        cells[i] = header->columns[i] < row->cell_count ? row->cells[header->columns[i]] : NULL;
    /* Files that were joined repeat their header. */
    if (cells[HASH] && strcasecmp(cells[HASH], column_names[HASH]) == 0)
        return SK_OK;
    return in_row(row->line, add_user(list, cells));
}

static sk_outcome_t read_table(sk_user_list_t *list, apr_pool_t *pool, sk_span_t text)
{
    sk_head_t head;
    header_t header;
    SK_TRY(sk_table_read_head(pool, text, &head));
    if (head.count == 0)
        return SK_OK;
    SK_TRY(find_header(pool, &head, &header));
    sk_table_t *table = sk_table_open(pool, text, head.separator);
    /* A salt is random characters, and with one of them gone its user could never log in. */
    sk_table_keep_exact(table, header.columns[SALT]);
    for (sk_row_t row;;) {
        SK_TRY(sk_table_next(table, &row));
        if (row.width == 0)
            return SK_OK;
        /* Sorting a sheet together with its header leaves users above it. */
        const char *hash = sk_row_cell(&row, header.columns[HASH]);
        if (row.line > header.line || strspn(hash, "0123456789abcdefABCDEF") == SK_MD5_DIGITS)
            SK_TRY(read_row(list, &header, &row));
    }
}

sk_outcome_t sk_user_list_read(sk_user_list_t *list, apr_pool_t *pool, sk_span_t file,
                               const char *charset)
{
    /* A file that names no charset is taken as it is: its nicknames may be in any encoding, as
     * their column is never read. */
    sk_decoded_t decoded;
    SK_TRY(sk_decode_declared(pool, file, charset, &decoded));
    const char *text = decoded.text.bytes;
    if (strlen(text) != decoded.text.size)
        return sk_fail(SK_BAD_REQUEST, "The body is not text. Save the file as UTF-8, or name its "
                                       "encoding with charset=.");
    list->users = apr_array_make(pool, 64, sizeof(sk_legacy_user_t));
    bool is_json = text[strspn(text, " \t\r\n")] == '{';
    SK_TRY(is_json ? read_json_lines(list, pool, text) : read_table(list, pool, decoded.text));
    return list->users->nelts ? SK_OK : sk_fail(SK_BAD_REQUEST, "The body lists no user.");
}
