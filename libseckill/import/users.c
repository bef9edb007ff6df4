#include "import/users.h"

#include "format/params.h"
#include "base/text.h"
#include "import/decode.h"

#include <apr_lib.h>
#include <apr_strings.h>
#include <csv.h>
#include <string.h>

#define CELL_SIZE_MAX 256

enum {
    PHONE,
    HASH,
    SALT,
    CELL_COUNT
};

static const char *const column_names[CELL_COUNT] = { "phone", "hash", "salt" };

typedef struct {
    sk_user_list_t *list;
    apr_pool_t *row_pool;
    int row;                       /* from 1 */
    const char *cells[CELL_COUNT]; /* of that row */
    int column;                    /* the rest is for CSV */
    int columns[CELL_COUNT];       /* from 1 */
    sk_outcome_t outcome;
} reader_t;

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

static void begin_next_row(reader_t *reader)
{
    reader->row++;
    reader->column = 0;
    memset(reader->cells, 0, sizeof reader->cells);
    apr_pool_clear(reader->row_pool);
}

static sk_outcome_t read_json_line(reader_t *reader, const char *line, size_t size)
{
    sk_params_t *params = sk_params_make(reader->row_pool);
    SK_TRY(sk_params_add_json(params, line, size));
    for (int i = 0; i < CELL_COUNT; i++)
        SK_TRY(sk_params_text(params, column_names[i], CELL_SIZE_MAX, &reader->cells[i]));
    return add_user(reader->list, reader->cells);
}

static sk_outcome_t read_json_lines(reader_t *reader, const char *text)
{
    for (; *text; begin_next_row(reader)) {
        size_t size = strcspn(text, "\n");
        if (strspn(text, " \t\r") < size)
            SK_TRY(read_json_line(reader, text, size));
        text += text[size] ? size + 1 : size;
    }
    return SK_OK;
}

static void take_csv_cell(void *bytes, size_t size, void *baton)
{
    reader_t *reader = baton;
    const char *text = size ? apr_pstrmemdup(reader->row_pool, bytes, size) : "";
    reader->column++;
    for (int i = 0; i < CELL_COUNT; i++) {
        if (reader->row == 1 && strcasecmp(text, column_names[i]) == 0)
            reader->columns[i] = reader->column;
        if (reader->columns[i] == reader->column)
            reader->cells[i] = text;
    }
}

static sk_outcome_t check_csv_header(const reader_t *reader)
{
    for (int i = 0; i < CELL_COUNT; i++)
        if (!reader->columns[i])
            return sk_fail(SK_BAD_REQUEST, "The header names no column %s.", column_names[i]);
    return SK_OK;
}

static void end_csv_row(int terminator, void *baton)
{
    (void)terminator;
    reader_t *reader = baton;
    if (reader->outcome == SK_OK)
        reader->outcome =
            reader->row == 1 ? check_csv_header(reader) : add_user(reader->list, reader->cells);
    if (reader->outcome == SK_OK)
        begin_next_row(reader);
}

static sk_outcome_t read_csv(reader_t *reader, const char *text)
{
    struct csv_parser parser;
    size_t size = strlen(text);
    csv_init(&parser, CSV_STRICT | CSV_STRICT_FINI);
    bool is_whole = csv_parse(&parser, text, size, take_csv_cell, end_csv_row, reader) == size &&
                    csv_fini(&parser, take_csv_cell, end_csv_row, reader) == 0;
    csv_free(&parser);
    SK_TRY(reader->outcome);
    return is_whole ? SK_OK : sk_fail(SK_BAD_REQUEST, "A quote is misplaced or not closed.");
}

sk_outcome_t sk_user_list_read(sk_user_list_t *list, apr_pool_t *pool, sk_span_t file,
                               const char *charset)
{
    /* A file that names no charset is taken as it is: its nicknames may be in any encoding, as
     * their column is never read. */
    sk_decoded_t decoded = { file, NULL };
    if (*charset)
        SK_TRY(sk_decode_declared(pool, file, charset, &decoded));
    sk_span_take(&decoded.text, SK_SPAN(SK_BYTE_ORDER_MARK));
    const char *text = decoded.text.bytes;
    if (strlen(text) != decoded.text.size)
        return sk_fail(SK_BAD_REQUEST, "The body is not text. Save the file as UTF-8, or name its "
                                       "encoding with charset=.");
    list->users = apr_array_make(pool, 64, sizeof(sk_legacy_user_t));
    reader_t reader = { .list = list, .row = 1 };
    apr_pool_create(&reader.row_pool, pool);
    bool is_json = text[strspn(text, " \t\r\n")] == '{';
    sk_outcome_t outcome = is_json ? read_json_lines(&reader, text) : read_csv(&reader, text);
    if (outcome != SK_OK)
        return sk_fail(outcome, "Row %d: %s", reader.row, sk_cause(outcome));
    return list->users->nelts ? SK_OK : sk_fail(SK_BAD_REQUEST, "The body lists no user.");
}
