#include "import/table.h"

#include "format/csv_cell.h"

#include <apr_strings.h>
#include <apr_tables.h>
#include <csv.h>
#include <unictype.h>
#include <unistr.h>

/* In a tie the earlier wins: a comma is the likeliest to be a part of a cell, as in 12,50. */
#define SEPARATORS "\t;,|"
#define DOS_END_OF_FILE 0x1A

struct sk_table {
    struct csv_parser parser;
    sk_span_t rest;
    int lines_read;
    bool row_ended;
    bool in_quotes;
    int exact_column; /* or -1 */
    apr_array_header_t *cells;
    size_t stored_size;
    char stored[SK_ROW_SIZE_MAX + 1]; /* a cell's terminator takes the place of its separator */
};

/* Cells */

/* Text that was pasted from a web page or a chat brings invisible characters along. */
static bool is_blank(ucs4_t character)
{
    if (character > ' ' && character < 0x7F)
        return false;
    return uc_is_property_white_space(character) || uc_is_general_category(character, UC_FORMAT) ||
           character == DOS_END_OF_FILE;
}

static sk_span_t trim(sk_span_t cell)
{
    const uint8_t *start = (const uint8_t *)cell.bytes, *end = start + cell.size, *next;
    ucs4_t character;
    for (int size; start < end; start += size) {
        size = u8_mbtouc(&character, start, (size_t)(end - start));
        if (!is_blank(character))
            break;
    }
    while ((next = u8_prev(&character, end, start)) && is_blank(character))
        end = next;
    return (sk_span_t){ (const char *)start, (size_t)(end - start) };
}

/* Shops export ="004417", a formula, so that a spreadsheet keeps the zeros. */
static sk_span_t unwrap_formula(sk_span_t cell)
{
    sk_span_t rest = cell, text;
    bool is_formula = sk_span_take(&rest, SK_SPAN("=\"")) &&
                      sk_span_take_until(&rest, SK_SPAN("\""), &text) && rest.size == 0;
    return is_formula ? text : cell;
}

static void on_cell(void *bytes, size_t size, void *baton)
{
    sk_table_t *table = baton;
    bool is_exact = table->cells->nelts == table->exact_column;
    sk_span_t cell = size ? (sk_span_t){ bytes, size } : SK_SPAN("");
    cell = is_exact ? unwrap_formula(cell) : trim(unwrap_formula(trim(cell)));
    char *copy = memcpy(table->stored + table->stored_size, cell.bytes, cell.size);
    copy[cell.size] = '\0';
    table->stored_size += cell.size + 1;
    APR_ARRAY_PUSH(table->cells, const char *) = is_exact ? copy : sk_csv_cell_unguard(copy);
}

const char *sk_row_cell(const sk_row_t *row, int column)
{
    return column < row->width ? row->cells[column] : "";
}

/* Rows */

static void on_row_end(int terminator, void *table)
{
    (void)terminator;
    ((sk_table_t *)table)->row_ended = true;
}

static apr_status_t free_parser(void *parser)
{
    csv_free(parser);
    return APR_SUCCESS;
}

/* Excel reads, and some programs write, a first line such as "sep=;". Returns 0 without one. */
static char take_declared_separator(sk_span_t *text)
{
    sk_span_t rest = *text, line = sk_span_take_line(&rest);
    if (!sk_span_take(&line, SK_SPAN("sep=")) || line.size != 1)
        return 0;
    *text = rest;
    return *line.bytes;
}

sk_table_t *sk_table_open(apr_pool_t *pool, sk_span_t text, char separator)
{
    sk_table_t *table = apr_pcalloc(pool, sizeof *table);
    table->lines_read = take_declared_separator(&text) ? 1 : 0;
    table->rest = text;
    table->exact_column = -1;
    table->cells = apr_array_make(pool, 16, sizeof(const char *));
    /* Strict, because a stray quote would otherwise swallow the rows after it without a word. */
    csv_init(&table->parser, CSV_STRICT | CSV_REPALL_NL);
    csv_set_delim(&table->parser, (unsigned char)separator);
    apr_pool_cleanup_register(pool, &table->parser, free_parser, apr_pool_cleanup_null);
    return table;
}

void sk_table_keep_exact(sk_table_t *table, int column)
{
    table->exact_column = column;
}

static bool feed(sk_table_t *table, sk_span_t text)
{
    return csv_parse(&table->parser, text.bytes, text.size, on_cell, on_row_end, table) ==
           text.size;
}

/* Many shops write the formula ="004417" bare, where libcsv would see a stray quote. Without its =
 * it is an ordinary quoted cell. */
static bool feed_line(sk_table_t *table, sk_span_t line)
{
    const char *start = line.bytes;
    for (sk_span_t before; sk_span_take_until(&line, SK_SPAN("\""), &before);) {
        const char *quote = before.bytes + before.size;
        if (!table->in_quotes && before.size > 0 && quote[-1] == '=' &&
            (quote - 1 == start || (unsigned char)quote[-2] == csv_get_delim(&table->parser)))
            before.size--;
        table->in_quotes = !table->in_quotes;
        if (!feed(table, before) || !feed(table, SK_SPAN("\"")))
            return false;
    }
    return feed(table, line) && feed(table, SK_SPAN("\n"));
}

static sk_outcome_t refuse_quote(int line)
{
    return sk_refuse(SK_BAD_REQUEST, "stray_quote line",
                     "The row on line %d has a stray or unclosed quote. Remove it, or put the cell "
                     "in quotes and double those within it.",
                     line);
}

/* libcsv gets a line at a time, so that lines can be counted and a row's size is bounded. */
static sk_outcome_t parse_row(sk_table_t *table, int first_line)
{
    table->row_ended = false;
    table->stored_size = 0;
    apr_array_clear(table->cells);
    for (size_t size = 0; !table->row_ended; size++, table->lines_read++) {
        if (table->rest.size == 0)
            return refuse_quote(first_line);
        sk_span_t line = sk_span_take_line(&table->rest);
        if ((size += line.size) > SK_ROW_SIZE_MAX)
            return sk_refuse(
                SK_BAD_REQUEST, "long_row line",
                "The row on line %d is over the limit of 64 KiB. Put each code or user "
                "on a line of its own, and close every quote.",
                first_line);
        if (!feed_line(table, line))
            return refuse_quote(first_line);
    }
    return SK_OK;
}

sk_outcome_t sk_table_next(sk_table_t *table, sk_row_t *row)
{
    *row = (sk_row_t){ 0 };
    while (row->width == 0 && table->rest.size > 0) {
        row->line = table->lines_read + 1;
        SK_TRY(parse_row(table, row->line));
        row->cells = (const char **)table->cells->elts;
        row->width = row->cell_count = table->cells->nelts;
        while (row->width > 0 && !*row->cells[row->width - 1])
            row->width--;
    }
    return SK_OK;
}

/* The head */

static sk_row_t copy_row(apr_pool_t *pool, sk_row_t row)
{
    row.cells = apr_pmemdup(pool, row.cells, (size_t)row.width * sizeof *row.cells);
    for (int column = 0; column < row.width; column++)
        row.cells[column] = apr_pstrdup(pool, row.cells[column]);
    return row;
}

/* After a failure, head has the rows before it. */
static sk_outcome_t read_head(apr_pool_t *pool, sk_span_t text, char separator, sk_head_t *head)
{
    sk_table_t *table = sk_table_open(pool, text, separator);
    *head = (sk_head_t){ .separator = separator };
    for (sk_row_t row; head->count < SK_HEAD_ROWS_MAX;) {
        SK_TRY(sk_table_next(table, &row));
        if (row.width == 0)
            break;
        head->rows[head->count++] = copy_row(pool, row);
    }
    return SK_OK;
}

int sk_head_count_alike(const sk_head_t *head, const sk_row_t *row)
{
    int alike = 0;
    for (int i = 0; i < head->count; i++)
        alike += head->rows[i].cell_count == row->cell_count;
    return alike;
}

/* The most rows that the separator splits alike. */
static int regularity(const sk_head_t *head)
{
    int most = 0;
    for (int i = 0; i < head->count; i++) {
        int alike = head->rows[i].cell_count > 1 ? sk_head_count_alike(head, &head->rows[i]) : 0;
        most = alike > most ? alike : most;
    }
    return most;
}

static char guess_separator(apr_pool_t *pool, sk_span_t text)
{
    char best = ',';
    int best_score = 0;
    for (const char *separator = SEPARATORS; *separator; separator++) {
        sk_head_t head;
        read_head(pool, text, *separator, &head);
        int score = regularity(&head);
        /* A bar in a few cells is a part of them. */
        if (score > best_score && (*separator != '|' || (score > 1 && score > head.count / 2))) {
            best = *separator;
            best_score = score;
        }
    }
    return best;
}

sk_outcome_t sk_table_read_head(apr_pool_t *pool, sk_span_t text, sk_head_t *head)
{
    sk_span_t rest = text;
    char declared = take_declared_separator(&rest);
    return read_head(pool, text, declared ? declared : guess_separator(pool, text), head);
}
