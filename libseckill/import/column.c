#include "import/column.h"

#include "import/cell.h"
#include "base/text.h"
#include "base/warnings.h"

#include <apr_lib.h>
#include <apr_strings.h>

#define COLUMNS_MAX 702 /* A to ZZ */
#define COLUMNS_LISTED_MAX 8
#define NUMERIC_CODE_DIGITS_MIN 6
#define NONE (-1)

typedef struct {
    apr_pool_t *pool;
    const sk_head_t *head;
    apr_array_header_t *warnings;
    const char *wanted_name; /* folded; NULL if any name for codes will do */
    int header;              /* a row of head, or NONE */
    int column;              /* or NONE */
} search_t;

const char *sk_column_letters(apr_pool_t *pool, int column)
{
    const char *before = column < 26 ? "" : sk_column_letters(pool, column / 26 - 1);
    return apr_psprintf(pool, "%s%c", before, 'A' + column % 26);
}

/* The column that text gives as a number or as letters, or NONE. */
static int position_of(const char *text)
{
    int64_t number = 0;
    if (sk_text_to_integer(text, 1, COLUMNS_MAX, &number))
        return (int)number - 1;
    if (strlen(text) > 2 || sk_cell_traits(text) & ~SK_HAS_LETTER)
        return NONE;
    for (; *text; text++)
        number = number * 26 + apr_toupper(*text) - 'A' + 1;
    return (int)number - 1;
}

static const char *cell_at(const search_t *search, int row)
{
    return sk_row_cell(&search->head->rows[row], search->column);
}

static int searched_width(const sk_row_t *row)
{
    return row->width < COLUMNS_MAX ? row->width : COLUMNS_MAX;
}

/* The body is the lower half of the rows under the header: titles hardly reach down there. */
static int body_start(const search_t *search)
{
    return (search->header + 1 + search->head->count) / 2;
}

static const sk_row_t *widest_row(const search_t *search)
{
    const sk_row_t *rows = search->head->rows, *widest = rows;
    for (int row = 1; row < search->head->count; row++)
        widest = rows[row].width > widest->width ? &rows[row] : widest;
    return widest;
}

static int usual_cell_count(const search_t *search)
{
    const sk_head_t *head = search->head;
    const sk_row_t *usual = &head->rows[0];
    for (int row = 1; row < head->count; row++)
        if (sk_head_count_alike(head, &head->rows[row]) >= sk_head_count_alike(head, usual))
            usual = &head->rows[row];
    return usual->cell_count;
}

static const sk_row_t *row_to_choose_from(const search_t *search)
{
    return search->header == NONE ? widest_row(search) : &search->head->rows[search->header];
}

static const char *list_columns(const search_t *search, const sk_row_t *row)
{
    const char *list = "";
    for (int column = 0; column < row->width && column < COLUMNS_LISTED_MAX; column++)
        list = apr_pstrcat(search->pool, list, column ? ", " : "",
                           sk_column_letters(search->pool, column), " ",
                           sk_cell_quote(search->pool, row->cells[column]), NULL);
    return list;
}

#define HOW_TO_CHOOSE                                                                          \
    "Line %d has %s%s. Set column to the name, letter or number of the column that holds the " \
    "codes, as in column=B."

static const char *unlisted_columns(const sk_row_t *row)
{
    return row->width > COLUMNS_LISTED_MAX ? " and more" : "";
}

static sk_outcome_t ask_for_column(const search_t *search, const char *trouble)
{
    const sk_row_t *row = row_to_choose_from(search);
    return sk_refuse(SK_BAD_REQUEST, "choose_column _ line columns", "%s. " HOW_TO_CHOOSE, trouble,
                     row->line, list_columns(search, row), unlisted_columns(row));
}

/* Unlike a row number, an amount, a date, a name or an address. */
static bool is_token(const char *cell)
{
    unsigned traits = sk_cell_traits(cell);
    if (traits & (SK_HAS_PROSE | SK_HAS_SYMBOL))
        return false;
    if (traits & SK_HAS_DIGIT && traits & SK_HAS_LETTER)
        return true;
    bool is_date = strlen(cell) == strlen("2027-01-31") && cell[4] == '-' && cell[7] == '-';
    return !(traits & SK_HAS_LOWER) && !is_date && strlen(cell) >= NUMERIC_CODE_DIGITS_MIN;
}

/* By the header */

typedef struct {
    sk_naming_t naming; /* the surest in a row */
    int column;
    int count; /* of cells that are so sure */
} names_t;

static sk_naming_t naming_of(const search_t *search, const char *cell)
{
    if (!search->wanted_name)
        return sk_cell_naming(search->pool, cell);
    bool is_wanted = *cell && strcmp(sk_cell_fold(search->pool, cell), search->wanted_name) == 0;
    return is_wanted ? SK_NAMES_CODES : SK_NAMES_NOTHING;
}

/* "Codes,5000" is a remark, and "K7A,coupon" is data. */
static bool is_data(const sk_row_t *row, sk_naming_t naming)
{
    for (int column = 0; column < searched_width(row); column++) {
        unsigned traits = sk_cell_traits(row->cells[column]);
        if (traits == SK_HAS_DIGIT ||
            (naming == SK_MAY_NAME_CODES && traits & SK_HAS_DIGIT && is_token(row->cells[column])))
            return true;
    }
    return false;
}

static names_t names_in(const search_t *search, const sk_row_t *row)
{
    const names_t none = { SK_NAMES_NOTHING, NONE, 0 };
    names_t names = none;
    for (int column = 0; column < searched_width(row); column++) {
        sk_naming_t naming = naming_of(search, row->cells[column]);
        if (naming > names.naming)
            names = (names_t){ naming, column, 0 };
        names.count += naming && naming == names.naming;
    }
    return !search->wanted_name && is_data(row, names.naming) ? none : names;
}

static bool could_be_code(const char *cell)
{
    return !sk_cell_is_filler(cell) && !(sk_cell_traits(cell) & SK_HAS_PROSE);
}

/* A title may read "Voucher codes" too, so a later row wins if it is wider or no code is between.
 */
static names_t find_header(search_t *search)
{
    const sk_row_t *rows = search->head->rows;
    names_t found = { SK_NAMES_NOTHING, NONE, 0 };
    bool codes_began = false;
    for (int row = 0; row < search->head->count; row++) {
        const char *cell = found.naming ? sk_row_cell(&rows[row], found.column) : "";
        codes_began |= could_be_code(cell) && !naming_of(search, cell);
        bool is_wider = found.naming && rows[search->header].width == 1 && rows[row].width > 1;
        names_t names = names_in(search, &rows[row]);
        if (names.naming && (!codes_began || is_wider)) {
            found = names;
            search->header = row;
            codes_began = false;
        }
    }
    return found;
}

static sk_outcome_t take_named_column(search_t *search, names_t names)
{
    if (names.count > 1)
        return ask_for_column(search, "The column is ambiguous: several are named like codes");
    search->column = names.column;
    if (names.naming == SK_MAY_NAME_CODES && search->head->rows[search->header].width > 1)
        sk_warn(search->warnings, "column_by_name column",
                "The codes were taken from column %s. If that is wrong, set column.",
                sk_cell_quote(search->pool, cell_at(search, search->header)));
    return SK_OK;
}

/* By the contents */

static bool is_filled(const char *cell)
{
    return *cell;
}

/* The one column in which a cell of the body passes the test, or NONE. */
static int only_column(const search_t *search, bool (*test)(const char *cell))
{
    int found = NONE;
    for (int index = body_start(search); index < search->head->count; index++) {
        const sk_row_t *row = &search->head->rows[index];
        for (int column = 0; column < row->width; column++) {
            if (column == found || !test(row->cells[column]))
                continue;
            if (found != NONE)
                return NONE;
            found = column;
        }
    }
    return found;
}

static sk_outcome_t guess_column(search_t *search)
{
    if ((search->column = only_column(search, is_filled)) != NONE)
        return SK_OK;
    search->column = only_column(search, is_token);
    /* Digits alone may as well be phone numbers. */
    if (search->column == NONE ||
        !(sk_cell_traits(cell_at(search, body_start(search))) & SK_HAS_LETTER))
        return ask_for_column(search, "The column is ambiguous: no header names the codes");
    sk_warn(search->warnings, "column_by_looks column",
            "No header names the codes, so they were taken from column %s, the only one that looks "
            "like codes. If that is wrong, set column.",
            sk_column_letters(search->pool, search->column));
    return SK_OK;
}

static sk_outcome_t find_column(search_t *search)
{
    names_t names = find_header(search);
    return names.naming ? take_named_column(search, names) : guess_column(search);
}

/* A number or a single letter is a position. Two letters, such as "id", are first a name. */
static sk_outcome_t find_wanted_column(search_t *search, const char *wanted)
{
    int position = position_of(wanted);
    if (position == NONE || (apr_isalpha(wanted[0]) && wanted[1])) {
        search->wanted_name = sk_cell_fold(search->pool, wanted);
        names_t names = find_header(search);
        if (names.naming)
            return take_named_column(search, names);
        search->wanted_name = NULL;
    }
    find_header(search);
    search->column = position;
    if (position != NONE && position < widest_row(search)->width)
        return SK_OK;
    const sk_row_t *row = row_to_choose_from(search);
    return sk_refuse(SK_BAD_REQUEST, "no_such_column column line columns",
                     "The file has no column %s. " HOW_TO_CHOOSE,
                     sk_cell_quote(search->pool, wanted), row->line, list_columns(search, row),
                     unlisted_columns(row));
}

/* Where the codes begin */

/* Whether another cell of the body has this one's size and, but for those ignored, its traits. */
static bool has_twin(const search_t *search, int row, unsigned ignored)
{
    const char *cell = cell_at(search, row);
    for (int other = body_start(search); other < search->head->count; other++)
        if (other != row && strlen(cell_at(search, other)) == strlen(cell) &&
            !((sk_cell_traits(cell_at(search, other)) ^ sk_cell_traits(cell)) & ~ignored))
            return true;
    return false;
}

/* Words, above a body that has none. A random code may lack digits, but then it has twins. */
static bool is_label(const search_t *search, int row)
{
    unsigned traits = sk_cell_traits(cell_at(search, row)), body = 0;
    for (int other = body_start(search); other < search->head->count; other++)
        body |= sk_cell_traits(cell_at(search, other));
    if (traits & SK_HAS_PROSE & ~body)
        return true;
    return !(traits & SK_HAS_DIGIT) && body & SK_HAS_DIGIT && !has_twin(search, row, SK_HAS_DIGIT);
}

static void warn_of_row(const search_t *search, int row, const char *signature, const char *what)
{
    sk_warn(search->warnings, signature, "Line %d, %s, %s", search->head->rows[row].line,
            sk_cell_quote(search->pool, cell_at(search, row)), what);
}

static void warn_of_skipped(const search_t *search, int row)
{
    warn_of_row(search, row, "title_skipped line cell",
                "was skipped as a title or header. If it is a code, make \"code\" the first line.");
}

static int skip_labels(const search_t *search)
{
    int row = 0;
    for (; row < body_start(search) && is_label(search, row); row++)
        if (*cell_at(search, row))
            warn_of_skipped(search, row);
    unsigned traits = sk_cell_traits(cell_at(search, row));
    bool is_numbered = traits & SK_HAS_DIGIT && !(traits & (SK_HAS_PROSE | SK_HAS_LOWER));
    if (!is_numbered && !sk_cell_is_filler(cell_at(search, row)) && !has_twin(search, row, 0))
        warn_of_row(search, row, "title_taken line cell",
                    "was taken as a code. If it is a header, change it to \"code\".");
    return row;
}

/* Sorting a sheet together with its header leaves codes above it. */
static sk_outcome_t check_skipped_rows(const search_t *search)
{
    const sk_row_t *rows = search->head->rows;
    for (int row = 0; row < search->header; row++) {
        const char *cell = cell_at(search, row);
        if (!could_be_code(cell) || sk_cell_naming(search->pool, cell))
            continue;
        if (sk_cell_traits(cell) & SK_HAS_DIGIT &&
            (has_twin(search, row, 0) || search->header == search->head->count - 1))
            return sk_refuse(
                SK_BAD_REQUEST, "code_above_header header line",
                "The header is on line %d, but line %d above it looks like a code. Move "
                "the header to the top, or remove what is above it.",
                rows[search->header].line, rows[row].line);
        if (rows[search->header].width == 1 || is_token(cell) || has_twin(search, row, 0))
            warn_of_skipped(search, row);
    }
    if (has_twin(search, search->header, 0) && !search->wanted_name)
        warn_of_skipped(search, search->header);
    return SK_OK;
}

sk_outcome_t sk_column_find(apr_pool_t *pool, const sk_head_t *head, const char *wanted,
                            apr_array_header_t *warnings, sk_column_t *found)
{
    search_t search = { pool, head, warnings, .header = NONE, .column = NONE };
    SK_TRY(*wanted ? find_wanted_column(&search, wanted) : find_column(&search));
    if (search.header == NONE) {
        *found = (sk_column_t){ search.column, head->rows[skip_labels(&search)].line,
                                usual_cell_count(&search), "", NULL };
        return SK_OK;
    }
    const sk_row_t *header = &head->rows[search.header];
    *found = (sk_column_t){ search.column, header->line + 1, header->cell_count,
                            cell_at(&search, search.header), header };
    return check_skipped_rows(&search);
}
