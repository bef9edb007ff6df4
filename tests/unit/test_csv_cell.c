#include "format/csv_cell.h"
#include "support.h"

#include <apr_strings.h>

static void assert_cells(const char *opening, const char *const *texts, size_t count)
{
    for (size_t i = 0; i < count; i++)
        assert_string_equal(sk_csv_cell(test_pool, texts[i]),
                            apr_pstrcat(test_pool, opening, texts[i], "\"", NULL));
}

TEST_CASE(a_formula_is_made_text)
{
    static const char *const texts[] = { "=2+3", "-K7A", "+8619900000001", "@SUM(A1)", "\t=1",
                                         "\r=1", " =1",  "＝1+1",          "－K7A",    "'K7A" };
    assert_cells("\"'", texts, COUNT(texts));
}

TEST_CASE(what_would_be_converted_is_made_text)
{
    static const char *const texts[] = {
        "004417", "12345678901234567890", "1,5",   "(12)",  "50%",   "$5",   "12E3", "1e-5", "3-4",
        "1/2/27", "2027-01-08",           "10:30", "SEPT2", "1-Mar", "9 pm", "TRUE", "false"
    };
    assert_cells("\"'", texts, COUNT(texts));
}

TEST_CASE(other_text_is_only_quoted)
{
    static const char *const texts[] = { "",    "won", "K7A",    "69221910-C1C2", "A=1",
                                         "12E", "MAY", "茶-001", "a,b",           "TEA-001" };
    assert_cells("\"", texts, COUNT(texts));
}

static const char *read_back(const char *cell)
{
    char *text = apr_pcalloc(test_pool, strlen(cell)), *end = text;
    assert_int_equal(*cell++, '"');
    for (cell += *cell == '\''; cell[1]; *end++ = *cell++)
        if (*cell == '"')
            assert_int_equal(*++cell, '"');
    assert_string_equal(cell, "\"");
    return text;
}

TEST_CASE(any_cell_starts_no_formula_and_can_be_read_back)
{
    static const char *const pieces[] = { "=", "+",  "-", "@", "'", "\"",  ",", "\n",
                                          " ", "\t", "0", "7", "E", "mar", "茶" };
    for (int round = 0; round < PROPERTY_ROUNDS; round++) {
        const char *text = random_text(pieces, COUNT(pieces), 6);
        const char *cell = sk_csv_cell(test_pool, text);
        assert_null(strchr("=+-@ \t\n", cell[1]));
        assert_string_equal(read_back(cell), text);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_formula_is_made_text),
        TEST(what_would_be_converted_is_made_text),
        TEST(other_text_is_only_quoted),
        TEST(any_cell_starts_no_formula_and_can_be_read_back),
    };
    return cmocka_run_group_tests_name("spreadsheet", tests, NULL, NULL);
}
