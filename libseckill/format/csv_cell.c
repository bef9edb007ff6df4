#include "format/csv_cell.h"

#include <apr_lib.h>
#include <apr_strings.h>
#include <csv.h>
#include <stdbool.h>
#include <string.h>

#define DIGITS "0123456789"

static bool starts_formula(const char *text)
{
    static const char *const full_width[] = { "＝", "＋", "－", "＠" };
    for (size_t i = 0; i < sizeof full_width / sizeof *full_width; i++)
        if (strncmp(text, full_width[i], strlen(full_width[i])) == 0)
            return true;
    return strchr("=+-@'\t\r\n ", *text) != NULL;
}

/* 004417, 1,5, (12), 50%, $5, 12E3 */
static bool looks_like_number(const char *text)
{
    const char *end = text + strspn(text, DIGITS ".,()%$ ");
    if (end > text && (*end == 'e' || *end == 'E')) {
        const char *exponent = end + 1 + (end[1] == '+' || end[1] == '-');
        end = apr_isdigit(*exponent) ? exponent + strspn(exponent, DIGITS) : end;
    }
    return *end == '\0';
}

static bool is_date_word(const char *word, size_t size)
{
    static const char *const words[] = { "january",  "february", "march",  "april",     "may",
                                         "june",     "july",     "august", "september", "october",
                                         "november", "december", "am",     "pm" };
    for (size_t i = 0; i < sizeof words / sizeof *words; i++)
        if ((size >= 3 || size == strlen(words[i])) && strncasecmp(word, words[i], size) == 0)
            return true;
    return false;
}

/* 3-4, 1/2/27, 10:30, SEPT2, 1-Mar */
static bool looks_like_date(const char *text)
{
    if (!strpbrk(text, DIGITS))
        return false;
    for (size_t size; *(text += strspn(text, "-/:., ")); text += size) {
        size = strspn(text, DIGITS);
        if (size > 4)
            return false;
        if (size > 0)
            continue;
        while (apr_isalpha(text[size]))
            size++;
        if (!is_date_word(text, size))
            return false;
    }
    return true;
}

static bool needs_apostrophe(const char *text)
{
    return *text && (starts_formula(text) || looks_like_number(text) || looks_like_date(text) ||
                     strcasecmp(text, "true") == 0 || strcasecmp(text, "false") == 0);
}

const char *sk_csv_cell(apr_pool_t *pool, const char *text)
{
    if (needs_apostrophe(text))
        text = apr_pstrcat(pool, "'", text, NULL);
    size_t size = csv_write(NULL, 0, text, strlen(text));
    char *cell = apr_pcalloc(pool, size + 1);
    csv_write(cell, size, text, strlen(text));
    return cell;
}

const char *sk_csv_cell_unguard(const char *text)
{
    return *text == '\'' && needs_apostrophe(text + 1) ? text + 1 : text;
}
