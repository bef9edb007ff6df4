#include "import/code_review.h"

#include "model/code.h"
#include "import/code_set.h"
#include "import/cell.h"
#include "base/warnings.h"

#include <apr_strings.h>

/* A spreadsheet keeps this many digits of a number, and writes zeros for the rest. */
#define SPREADSHEET_DIGITS 15
/* By chance, this many random codes all end in a zero in only one file of 100,000. */
#define ROUNDED_BEYOND_DOUBT 5

typedef struct {
    size_t count;
    size_t first; /* an index of the codes */
} tally_t;

typedef struct {
    tally_t numbers, zero_led, long_numbers, rounded, spaced, non_ascii;
    size_t numbered_of_size[SK_CODE_SIZE]; /* codes with a digit in them */
    size_t numbered, usual_size;
} census_t;

static void tally(tally_t *tally, size_t index, bool applies)
{
    if (applies && tally->count++ == 0)
        tally->first = index;
}

static void count_code(census_t *census, size_t index, const char *code)
{
    unsigned traits = sk_cell_traits(code);
    size_t size = strlen(code);
    bool is_number = traits == SK_HAS_DIGIT, is_long = is_number && size > SPREADSHEET_DIGITS;
    tally(&census->numbers, index, is_number);
    tally(&census->zero_led, index, is_number && *code == '0');
    tally(&census->long_numbers, index, is_long);
    tally(&census->rounded, index,
          is_long && strspn(code + SPREADSHEET_DIGITS, "0") == size - SPREADSHEET_DIGITS);
    tally(&census->spaced, index, traits & SK_HAS_SPACE);
    tally(&census->non_ascii, index, traits & SK_HAS_NON_ASCII);
    if (!(traits & SK_HAS_DIGIT))
        return;
    census->numbered++;
    if (++census->numbered_of_size[size] > census->numbered_of_size[census->usual_size])
        census->usual_size = size;
}

static void warn_of(const sk_code_file_t *file, tally_t found, const char *signature,
                    const char *what)
{
    if (found.count > 0)
        sk_warn(file->warnings, signature, "%s: %zu, such as %s on line %d.", what, found.count,
                sk_cell_quote(file->warnings->pool, file->codes[found.first]),
                file->lines[found.first]);
}

static sk_outcome_t check_rounding(const sk_code_file_t *file, const census_t *census)
{
    if (census->rounded.count < census->long_numbers.count)
        return SK_OK;
    if (census->rounded.count >= ROUNDED_BEYOND_DOUBT)
        return sk_refuse(SK_BAD_REQUEST, "all_rounded line",
                         "Nothing was imported. From line %d on, every long number has only zeros "
                         "after its 15th digit: a spreadsheet has rounded them. Paste the original "
                         "codes into a column formatted as Text.",
                         file->lines[census->rounded.first]);
    warn_of(file, census->rounded, "rounded_codes _ count code line",
            "Codes that a spreadsheet may have rounded to 15 digits");
    return SK_OK;
}

static void warn_of_lost_zeros(const sk_code_file_t *file, const census_t *census)
{
    if (census->numbers.count < file->count || census->zero_led.count > 0)
        return;
    tally_t shorter = { 0 };
    for (size_t i = 0; i < file->count; i++)
        tally(&shorter, i, strlen(file->codes[i]) < census->usual_size);
    warn_of(file, shorter, "short_codes _ count code line",
            "Short codes, from which a spreadsheet may have dropped leading zeros");
}

/* A remark or a footer. A random code may lack digits too, but it has the others' size. */
static void warn_of_words(const sk_code_file_t *file, const census_t *census)
{
    if (census->numbered * 2 < file->count)
        return;
    tally_t words = { 0 };
    for (size_t i = 0; i < file->count; i++) {
        unsigned traits = sk_cell_traits(file->codes[i]);
        bool has_odd_size = census->numbered_of_size[strlen(file->codes[i])] == 0;
        tally(&words, i, !(traits & (SK_HAS_DIGIT | SK_HAS_PROSE)) && has_odd_size);
    }
    warn_of(file, words, "wordy_codes _ count code line",
            "Codes that look like words, unlike the others");
}

static void warn_of_case(apr_pool_t *pool, const sk_code_file_t *file)
{
    sk_code_set_t *seen = sk_code_set_make(pool, file->codes, file->count, true);
    tally_t twins = { 0 };
    for (size_t i = 0; i < file->count; i++)
        tally(&twins, i, sk_code_set_add(seen, i) != i);
    if (twins.count > 0)
        sk_warn(file->warnings, "case_twins count code first line",
                "Codes that differ from another only by case, which a shop may ignore: %zu, such "
                "as %s on lines %d and %d.",
                twins.count, sk_cell_quote(pool, file->codes[twins.first]),
                file->lines[sk_code_set_add(seen, twins.first)], file->lines[twins.first]);
}

sk_outcome_t sk_code_review(apr_pool_t *pool, const sk_code_file_t *file)
{
    census_t census = { 0 };
    for (size_t i = 0; i < file->count; i++)
        count_code(&census, i, file->codes[i]);
    SK_TRY(check_rounding(file, &census));
    warn_of_lost_zeros(file, &census);
    warn_of_words(file, &census);
    warn_of(file, census.spaced, "spaced_codes _ count code line", "Codes with a space in them");
    warn_of(file, census.non_ascii, "non_ascii_codes _ count code line",
            apr_psprintf(pool, "Codes with characters beyond ASCII, read as %s", file->encoding));
    warn_of_case(pool, file);
    return SK_OK;
}
