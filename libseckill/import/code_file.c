#include "import/code_file.h"

#include "import/code_review.h"
#include "import/code_set.h"
#include "import/decode.h"
#include "model/event.h"
#include "import/cell.h"
#include "import/column.h"
#include "import/side_columns.h"
#include "base/warnings.h"

#include <apr_strings.h>

/* More would overflow the error's message, which has a fixed size. */
#define FAULTS_SHOWN_MAX 3

typedef struct {
    apr_pool_t *pool;
    sk_code_file_t *file;
    sk_column_t column;
    sk_side_columns_t *sides;
    sk_code_set_t *seen;
    const char *faults;
    int fault_count;
    const char *flawed, *repeated; /* the faults without words: 3 "a", 7 "b" */
    int first_skipped_line;
    int skipped_count;
} reader_t;

/* Counts a fault. True if it is among those to describe. */
static bool count_fault(reader_t *reader)
{
    return ++reader->fault_count <= FAULTS_SHOWN_MAX;
}

static const char *with_cell(const reader_t *reader, const char *list, int line, const char *quoted)
{
    return apr_psprintf(reader->pool, "%s%s%d %s", list ? list : "", list ? ", " : "", line,
                        quoted);
}

static void add_flaw(reader_t *reader, int line, const char *cell, const char *flaw)
{
    if (!count_fault(reader))
        return;
    const char *quoted = sk_cell_quote(reader->pool, cell);
    reader->faults =
        apr_psprintf(reader->pool, "%s On line %d, %s %s", reader->faults, line, quoted, flaw);
    reader->flawed = with_cell(reader, reader->flawed, line, quoted);
}

static void add_duplicate(reader_t *reader, size_t first, int line)
{
    if (!count_fault(reader))
        return;
    const char *quoted = sk_cell_quote(reader->pool, reader->file->codes[first]);
    reader->faults =
        apr_psprintf(reader->pool, "%s %s is a duplicate, on lines %d and %d. Remove one.",
                     reader->faults, quoted, reader->file->lines[first], line);
    reader->repeated = with_cell(reader, reader->repeated, line, quoted);
}

static sk_outcome_t add_code(reader_t *reader, const sk_row_t *row, const char *code)
{
    sk_code_file_t *file = reader->file;
    file->codes[file->count] = code;
    size_t first = sk_code_set_add(reader->seen, file->count);
    if (first != file->count) {
        add_duplicate(reader, first, row->line);
        return SK_OK;
    }
    file->codes[file->count] = apr_pstrdup(reader->pool, code);
    file->lines[file->count++] = row->line;
    sk_side_columns_read(reader->sides, row);
    if (file->count > SK_STOCK_MAX)
        return sk_refuse(SK_TOO_LARGE, "stock_limit max",
                         "The limit is %d units for an event, and line %d is past it.",
                         SK_STOCK_MAX, row->line);
    return SK_OK;
}

static sk_outcome_t read_row(reader_t *reader, const sk_row_t *row)
{
    const char *cell = sk_row_cell(row, reader->column.index), *flaw = sk_cell_flaw(cell);
    /* Files that were joined repeat their header. */
    bool holds_no_code = sk_cell_is_filler(cell) || strcmp(cell, reader->column.header) == 0;
    if (row->width > reader->column.width)
        add_flaw(reader, row->line, row->cells[row->width - 1],
                 "is beyond the last column. Name every column in the header, and quote any cell "
                 "with a separator in it.");
    else if (flaw)
        add_flaw(reader, row->line, cell, flaw);
    else if (!holds_no_code)
        return add_code(reader, row, cell);
    else if (reader->skipped_count++ == 0)
        reader->first_skipped_line = row->line;
    return SK_OK;
}

static sk_outcome_t read_rows(reader_t *reader, sk_table_t *table)
{
    for (sk_row_t row;;) {
        SK_TRY(sk_table_next(table, &row));
        if (row.width == 0)
            return SK_OK;
        if (row.line >= reader->column.first_line)
            SK_TRY(read_row(reader, &row));
    }
}

static sk_outcome_t refuse_empty(void)
{
    return sk_refuse(SK_BAD_REQUEST, "no_codes",
                     "The file has no codes. Send one code a line, or a table.");
}

/* %.0s prints nothing: the list of cells is only for the detail. */
static sk_outcome_t refuse_faults(const reader_t *reader)
{
    const char *total =
        reader->fault_count > FAULTS_SHOWN_MAX
            ? apr_psprintf(reader->pool, " Lines at fault: %d.", reader->fault_count)
            : "";
    if (reader->flawed)
        return sk_refuse(SK_BAD_REQUEST, "flawed_cells cells", "%.0sNothing was imported.%s%s",
                         reader->flawed, reader->faults, total);
    return sk_refuse(SK_BAD_REQUEST, "repeated_codes cells", "%.0sNothing was imported.%s%s",
                     reader->repeated, reader->faults, total);
}

static sk_outcome_t conclude(const reader_t *reader)
{
    if (reader->fault_count > 0)
        return refuse_faults(reader);
    if (reader->file->count == 0)
        return refuse_empty();
    if (reader->skipped_count > 0)
        sk_warn(reader->file->warnings, "rows_skipped column count line",
                "Rows with no code in column %s were skipped: %d, the first on line %d.",
                reader->file->column, reader->skipped_count, reader->first_skipped_line);
    sk_side_columns_warn(reader->sides, reader->file->warnings);
    return sk_code_review(reader->pool, reader->file);
}

/* Sized once, because an array that grows in a pool leaves its old copies behind. */
static void make_room(reader_t *reader, sk_span_t text)
{
    size_t lines = sk_span_last_line(text);
    size_t capacity = (lines < SK_STOCK_MAX ? lines : SK_STOCK_MAX) + 1;
    reader->file->codes = apr_palloc(reader->pool, capacity * sizeof(const char *));
    reader->file->lines = apr_palloc(reader->pool, capacity * sizeof(int));
    reader->seen = sk_code_set_make(reader->pool, reader->file->codes, capacity, false);
}

sk_outcome_t sk_code_file_read(apr_pool_t *pool, sk_span_t bytes, const char *charset,
                               const char *column, sk_code_file_t *file)
{
    sk_decoded_t decoded;
    sk_head_t head;
    SK_TRY(sk_decode(pool, bytes, charset, &decoded));
    SK_TRY(sk_table_read_head(pool, decoded.text, &head));
    if (head.count == 0)
        return refuse_empty();

    *file = (sk_code_file_t){ .encoding = decoded.encoding, .warnings = sk_warnings_make(pool) };
    reader_t reader = { .pool = pool, .file = file, .faults = "" };
    SK_TRY(sk_column_find(pool, &head, column, file->warnings, &reader.column));
    file->column = sk_column_letters(pool, reader.column.index);
    file->header = reader.column.header;
    reader.sides = sk_side_columns_find(pool, &reader.column);
    make_room(&reader, decoded.text);
    SK_TRY(read_rows(&reader, sk_table_open(pool, decoded.text, head.separator)));
    return conclude(&reader);
}
