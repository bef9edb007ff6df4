#include "base/warnings.h"
#include "support.h"

#include "model/code.h"
#include "import/code_file.h"
#include "model/event.h"

#include <apr_strings.h>
#include <iconv.h>
#include <stdio.h>

static sk_code_file_t file;

static sk_outcome_t read_column(const char *text, const char *column)
{
    return sk_code_file_read(test_pool, sk_span_of(text), "", column, &file);
}

static sk_outcome_t read_text(const char *text)
{
    return read_column(text, "");
}

static sk_span_t encode(const char *text, const char *encoding)
{
    size_t left = strlen(text), room = 4 * left + 4;
    char *in = (char *)text, *bytes = apr_palloc(test_pool, room), *out = bytes;
    iconv_t converter = iconv_open(encoding, "UTF-8");
    iconv(converter, &in, &left, &out, &room);
    iconv_close(converter);
    assert_int_equal(left, 0);
    return (sk_span_t){ bytes, (size_t)(out - bytes) };
}

static sk_outcome_t read_encoded(const char *text, const char *encoding)
{
    return sk_code_file_read(test_pool, encode(text, encoding), "", "", &file);
}

/* codes are joined by spaces. A warning must hold the words, or there is none if they are NULL. */
static void assert_read(sk_outcome_t outcome, const char *codes, const char *words)
{
    assert_string_equal(sk_cause(outcome), sk_cause(SK_OK));
    const char *found = file.codes[0], *warnings = "";
    for (int i = 0; i < file.warnings->nelts; i++)
        warnings = apr_pstrcat(test_pool, warnings,
                               APR_ARRAY_IDX(file.warnings, i, sk_warning_t).text, " ", NULL);
    for (size_t i = 1; i < file.count; i++)
        found = apr_pstrcat(test_pool, found, " ", file.codes[i], NULL);
    assert_string_equal(found, codes);
    if (words ? !strstr(warnings, words) : *warnings)
        fail_msg("the warnings for %s are: %s", codes, warnings);
}

TEST_CASE(files_as_people_save_them_read_like_a_clean_one)
{
    static const char *const files[] = {
        "Q1-A\nQ2-B\n",
        "Q1-A\rQ2-B",
        "\uFEFFCODE\r\n\r\nQ1-A\r\n \r\nQ2-B\r\n\x1A",
        "code\n\u00A0Q1-A\u200B\n\u3000Q2-B\t\n",
        "Worth;\"Promo Code\"\n9,90;\" Q1-A \"\n9,90;Q2-B\n;\n",
        "sep=|\nid|coupon_code\n1|Q1-A\n2|Q2-B\n",
        "Voucher codes\nCodes,2\nExported,today\n\nid,code\n1,Q1-A\n2,Q2-B\n",
        "Spring sale, 2027\ncode\nQ1-A\nQ2-B\n",
        "Serial No.,Zip code,Code\n1,10115,Q1-A\n2,10117,Q2-B\n",
        "note,code\n\"two\nlines; \"\"quoted\"\"\",Q1-A\n,Q2-B\n",
        "序号\t券码（必填）\n1\tQ1-A\n2\tQ2-B\n",
        "Ｃｏｄｅ\n兑换码\nQ1-A\nQ2-B\n",
        "code,kind\nQ1-A,promo code\nQ2-B,coupon\n",
        ",,\n,Q1-A,\n,Q2-B,\n",
    };
    for (size_t i = 0; i < COUNT(files); i++)
        assert_read(read_text(files[i]), "Q1-A Q2-B", NULL);
}

TEST_CASE(what_marks_a_cell_as_text_is_no_part_of_the_code)
{
    assert_read(read_text("code\n\"'007301\"\n'007302\n"), "007301 007302", NULL);
    assert_read(read_text("code,n\n\"=\"\"007301\"\"\",1\n"), "007301", NULL);
    assert_read(read_text("n;code\n=\"01\";=\"007301\"\n"), "007301", NULL);
    assert_read(read_text("code\n'Q1\n''Q2\n\"Q3,=\"\n"), "'Q1 'Q2 Q3,=", NULL);
}

TEST_CASE(a_column_of_pins_or_of_use_is_warned_of)
{
    assert_read(read_text("Voucher code,Pin\nQ1,7310\n"), "Q1", "Column \"Pin\" is not imported");
    assert_read(read_text("code,Redeemed\nQ1,no\nQ2,yes\n"), "Q1 Q2",
                "\"Redeemed\" may mark as used: 1, the first on line 3");
    assert_read(read_text("券码,状态\nQ1,已使用\n"), "Q1", "\"状态\"");
    assert_read(read_text("code,PIN,Status,Times used\nQ1,,Active,0\n"), "Q1", NULL);
}

TEST_CASE(legacy_encodings_are_told_apart)
{
    assert_read(read_encoded("号,券码\n1,Q1\n", "GB18030"), "Q1", NULL);
    assert_read(read_encoded("code\n福-1\n", "GB18030"), "福-1", "GB18030");
    assert_read(read_encoded("Gültig;Code\nja;Größe-1\n", "CP1252"), "Größe-1", "Windows-1252");
}

TEST_CASE(what_is_not_text_is_refused_with_advice)
{
    assert_refused(read_text("PK\x03\x04...."), "workbook (xlsx, ods)");
    assert_refused(read_text("\xD0\xCF\x11\xE0...."), "Save As");
    assert_refused(read_text("[\"Q1\"]"), "JSON");
    assert_refused(read_text("\uFEFFQ1\nQ\xFF"), "Line 2");
    assert_refused(sk_code_file_read(test_pool, SK_SPAN("code\nQ1-A\nQ2\0B\n"), "", "", &file),
                   "Line 3");
}

TEST_CASE(a_file_without_codes_is_refused)
{
    assert_refused(read_text(""), "no codes");
    assert_refused(read_text(" \n,,\n"), "no codes");
    assert_refused(read_text("id,code\n"), "no codes");
}

TEST_CASE(a_column_is_chosen_by_name_letter_or_number)
{
    static const char *const columns[] = { "New Ref", "new_ref", "B", "b", "2" };
    for (size_t i = 0; i < COUNT(columns); i++) {
        assert_int_equal(read_column("Old ref,New ref\nP1,Q1\nP2,Q2\n", columns[i]), SK_OK);
        assert_int_equal(file.count, 2);
        assert_string_equal(file.codes[0], "Q1");
    }
    assert_read(read_column("code,id\nP1,Q1\n", "ID"), "Q1", NULL);
    assert_refused(read_column("code,id\nP1,Q1\n", "C"), "no column \"C\"");
    assert_refused(read_column("code,id\nP1,Q1\n", "pin"), "A \"code\", B \"id\"");
}

TEST_CASE(an_ambiguous_column_is_refused)
{
    assert_refused(read_text("code,Promo code\nP1,Q1\n"), "column=");
    assert_refused(read_text("卡号,卡密\nP1,Q1\n"), "ambiguous");
    assert_refused(read_text("P1,Q1\nP2,Q2\n"), "ambiguous");
    assert_refused(read_text("name,phone\nLi,13800000001\nWu,13800000002\n"), "ambiguous");
}

TEST_CASE(every_guess_is_warned_of)
{
    assert_read(read_text("1,Q1,50元\n2,Q2,50元\n"), "Q1 Q2", "column B");
    assert_read(read_text("Q1,coupon\nQ2,coupon\n"), "Q1 Q2", "column A");
    assert_read(read_text("Bon\nQ1-A\nQ2-B\n"), "Q1-A Q2-B", "Line 1, \"Bon\", was skipped");
    assert_read(read_text("Batch7\nQ1-A\nQ2-B\n"), "Batch7 Q1-A Q2-B", "taken as a code");
    assert_read(read_text("Bon\nALPHA\nGAMMA\n"), "Bon ALPHA GAMMA", "taken as a code");
    assert_read(read_text("KEY\nOAK\nELM\n"), "OAK ELM", "Line 1, \"KEY\", was skipped");
    assert_read(read_text("QXZW\nQ1ZW\nQ2ZW\n"), "QXZW Q1ZW Q2ZW", "taken as a code");
    assert_read(read_text("code,n\nQ1,1\n,2\nTotal,3\ncode,n\n"), "Q1", "3, the first on line 3");
    assert_read(read_text("code\nQ1\nQ2\nEnd\n"), "Q1 Q2 End", "\"End\" on line 4");
}

TEST_CASE(codes_stay_as_written)
{
    assert_read(read_text("code\n0072\n72\nxY5\nXY5\n"), "0072 72 xY5 XY5", "lines 4 and 5");
    assert_read(read_text("code\n12E45\n1234-5678-9012\n"), "12E45 1234-5678-9012", NULL);
}

TEST_CASE(faults_are_refused_by_line)
{
    assert_refused(read_text("code\r\nQ1\r\n\r\nQ1\r\n"), "lines 2 and 4");
    assert_refused(read_text("code,note\nQ1,\"a\nb\"\nQ1,c\n"), "lines 2 and 4");
    assert_refused(read_text("code,note\nQ1,\"open\nQ2,x\n"), "line 2 has a stray");
    assert_refused(read_text("code\nQ1\nQ2,Q3\n"), "line 3, \"Q3\" is beyond");
    assert_refused(read_text("Q1\nQ2\nQ3\n4,2E+17\n"), "line 4");
    assert_refused(read_text("code\nQ\u200B1\n"), "invisible");
    assert_refused(read_text("code\n\"Q\n1\"\n"), "line break");
    assert_refused(read_text("A1\nB1\ncode\nD1\n"), "header is on line 3");
    assert_refused(read_text("Q1\nQ1\nQ1\nQ1\nQ1\nQ1\n"), "Lines at fault: 5");
}

TEST_CASE(a_spreadsheets_damage_is_noticed)
{
    static const char *const cells[] = { "4.2E+17",   "4,2E+17", "1E+20", "7731.0", "1,234,567",
                                         "3/12/2027", "3-Dec",   "#REF!", "#####" };
    for (size_t i = 0; i < COUNT(cells); i++) {
        const char *text = apr_psprintf(test_pool, "code\nQ1\n\"%s\"\n", cells[i]);
        assert_refused(read_text(text), "line 3");
        assert_refused(read_text(text), "spreadsheet");
    }
    assert_refused(read_text("1111111111111110\n2222222222222220\n3333333333333330\n"
                             "4444444444444440\n5555555555555550\n"),
                   "rounded");
    assert_read(read_text("code\n4821\n937\n5530\n"), "4821 937 5530", "leading zeros");
}

static char *repeat(const char *piece, size_t times)
{
    char *text = apr_pcalloc(test_pool, strlen(piece) * times + 1);
    for (char *end = text; times-- > 0;)
        end = stpcpy(end, piece);
    return text;
}

TEST_CASE(limits_are_named)
{
    assert_int_equal(read_text(repeat("券", SK_CODE_CHARACTERS_MAX)), SK_OK);
    assert_refused(read_text(repeat("券", SK_CODE_CHARACTERS_MAX + 1)), "64 characters");
    assert_refused(read_text(repeat("Q", 100000)), "64 KiB");

    char *text = apr_palloc(test_pool, (SK_STOCK_MAX + 1) * sizeof "Q2000000\n"), *end = text;
    for (int i = 0; i <= SK_STOCK_MAX; i++)
        end += sprintf(end, "Q%d\n", i);
    assert_int_equal(read_text(text), SK_TOO_LARGE);
    assert_non_null(strstr(sk_cause(SK_TOO_LARGE), "line 2000001"));
}

typedef struct {
    const char *separator, *line_end, *quote;
    size_t width, column;
} style_t;

static const char *write_row(const style_t *style, const char *cell, const char *other)
{
    const char *row = random_below(5) ? "" : style->line_end;
    for (size_t column = 0; column < style->width; column++)
        row = apr_pstrcat(test_pool, row, column ? style->separator : "",
                          column == style->column
                              ? apr_pstrcat(test_pool, style->quote, cell, style->quote, NULL)
                              : other,
                          NULL);
    return apr_pstrcat(test_pool, row, style->line_end, NULL);
}

static style_t random_style(void)
{
    static const char *const separators[] = { ",", ";", "\t" }, *const quotes[] = { "", "\"" };
    static const char *const line_ends[] = { "\n", "\r\n", "\r" };
    size_t width = 1 + random_below(4);
    return (style_t){ RANDOM_ITEM(separators), RANDOM_ITEM(line_ends), RANDOM_ITEM(quotes), width,
                      random_below(width) };
}

/* *codes is what the table holds, joined by spaces. */
static const char *random_table(const char **codes)
{
    static const char *const titles[] = { "", "春节活动\n", "Codes for May\n\n" };
    static const char *const headers[] = { "code", "VOUCHER CODE", "兑换码", " Coupon_Code " };
    static const char *const others[] = { "", "7", "五十元", "\"a, b; c\"", "\"x\ny\"" };
    static const char *const pieces[] = { "A", "Z", "0", "7", "-" };
    style_t style = random_style();
    const char *text = apr_pstrcat(test_pool, RANDOM_ITEM(titles),
                                   write_row(&style, RANDOM_ITEM(headers), "note"), NULL);
    for (int i = 0, count = 1 + (int)random_below(8); i < count; i++) {
        const char *code =
            apr_psprintf(test_pool, "%sQ%d", random_text(pieces, COUNT(pieces), 9), i);
        text = apr_pstrcat(test_pool, text, write_row(&style, code, RANDOM_ITEM(others)), NULL);
        *codes = i ? apr_pstrcat(test_pool, *codes, " ", code, NULL) : code;
    }
    return text;
}

TEST_CASE(any_table_gives_back_its_codes)
{
    static const char *const encodings[] = { "UTF-8", "UTF-16", "UTF-16BE", "UTF-32", "GB18030" };
    for (int round = 0; round < PROPERTY_ROUNDS / 10; round++, apr_pool_clear(test_pool)) {
        const char *codes = "", *text = random_table(&codes);
        assert_read(read_encoded(text, RANDOM_ITEM(encodings)), codes, NULL);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(files_as_people_save_them_read_like_a_clean_one),
        TEST(what_marks_a_cell_as_text_is_no_part_of_the_code),
        TEST(a_column_of_pins_or_of_use_is_warned_of),
        TEST(legacy_encodings_are_told_apart),
        TEST(what_is_not_text_is_refused_with_advice),
        TEST(a_file_without_codes_is_refused),
        TEST(a_column_is_chosen_by_name_letter_or_number),
        TEST(an_ambiguous_column_is_refused),
        TEST(every_guess_is_warned_of),
        TEST(codes_stay_as_written),
        TEST(faults_are_refused_by_line),
        TEST(a_spreadsheets_damage_is_noticed),
        TEST(limits_are_named),
        TEST(any_table_gives_back_its_codes),
    };
    return cmocka_run_group_tests_name("code_file", tests, NULL, NULL);
}
