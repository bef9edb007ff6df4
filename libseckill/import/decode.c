#include "import/decode.h"

#include "format/multipart.h"

#include <errno.h>
#include <iconv.h>
#include <stdint.h>
#include <uchardet.h>
#include <unistr.h>

#define SAMPLE_SIZE 16384
/* Windows-1252's euro sign is one byte, and three in UTF-8. */
#define GROWTH_MAX 3
#define CHARSET_SIZE_MAX 40
/* Without "/": iconv would take CP949//IGNORE as leave to drop what it cannot read. */
#define CHARSET_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_.:"
#define SAVE_AS_CSV "In the spreadsheet, choose Save As, then CSV UTF-8, and send that file."

typedef struct {
    const char *start;
    size_t size;
    const char *name;
} signature_t;

#define SIGNATURE(start, name) { start, sizeof(start) - 1, name },
#define FOREIGN_FORMATS(ROW)                                  \
    ROW("PK\x03\x04", "a workbook (xlsx, ods) or a zip file") \
    ROW("\xD0\xCF\x11\xE0", "a workbook (xls)")               \
    ROW("\x1F\x8B", "compressed")                             \
    ROW("%PDF-", "a PDF")                                     \
    ROW("{\\rtf", "rich text")                                \
    ROW("<?xml", "XML")                                       \
    ROW("<!DOCTYPE", "a web page")                            \
    ROW("<!doctype", "a web page")                            \
    ROW("<html", "a web page")                                \
    ROW("<table", "a web page")                               \
    ROW("{\"", "JSON")                                        \
    ROW("{\n", "JSON")                                        \
    ROW("{\r", "JSON")                                        \
    ROW("[\"", "JSON")                                        \
    ROW("[{", "JSON")                                         \
    ROW("[\n", "JSON")                                        \
    ROW("[\r", "JSON")
/* UTF-32LE's mark begins with UTF-16LE's, so it comes first. */
#define BYTE_ORDER_MARKS(ROW)       \
    ROW("\xEF\xBB\xBF", "UTF-8")    \
    ROW("\xFF\xFE\0\0", "UTF-32LE") \
    ROW("\0\0\xFE\xFF", "UTF-32BE") \
    ROW("\xFF\xFE", "UTF-16LE")     \
    ROW("\xFE\xFF", "UTF-16BE")     \
    ROW("\x84\x31\x95\x33", "GB18030")

static const signature_t foreign_formats[] = { FOREIGN_FORMATS(SIGNATURE){ 0 } };
static const signature_t byte_order_marks[] = { BYTE_ORDER_MARKS(SIGNATURE){ 0 } };

/* Charsets in a Content-Type that do not mean what they say. HTTP libraries and file(1) put the
 * first ones on any file, GBK included, and "utf-16" leaves the byte order open. Windows calls its
 * Chinese files gb2312 or gbk even when they have characters that those lack. */
static const struct {
    const char *label, *charset;
} loose_labels[] = {
    { "utf-8", "" },    { "utf8", "" },          { "iso-8859-1", "" },
    { "us-ascii", "" }, { "binary", "" },        { "unknown-8bit", "" },
    { "utf-16", "" },   { "gb2312", "GB18030" }, { "gbk", "GB18030" },
};

static const char *charset_of_label(const char *label)
{
    for (size_t i = 0; i < sizeof loose_labels / sizeof *loose_labels; i++)
        if (strcasecmp(label, loose_labels[i].label) == 0)
            return loose_labels[i].charset;
    /* Some clients give a name of their own, such as Python's "utf-8-sig", which says nothing. */
    iconv_t converter = iconv_open("UTF-8", label);
    if ((intptr_t)converter == -1)
        return "";
    iconv_close(converter);
    return label;
}

sk_outcome_t sk_decode_choose_charset(apr_pool_t *pool, const sk_params_t *params,
                                      const char *content_type, const char **charset)
{
    *charset = "";
    SK_TRY(sk_params_text(params, "charset", CHARSET_SIZE_MAX, charset));
    const char *label = content_type ? sk_header_parameter(pool, content_type, "charset") : NULL;
    if (!**charset && label)
        *charset = charset_of_label(label);
    return SK_OK;
}

/* Moves past the signature that file begins with, and returns its name, or NULL. */
static const char *take_signature(sk_span_t *file, const signature_t *signature)
{
    while (signature->start &&
           !sk_span_take(file, (sk_span_t){ signature->start, signature->size }))
        signature++;
    return signature->name;
}

static sk_outcome_t refuse_foreign(sk_span_t file)
{
    const char *format = take_signature(&file, foreign_formats);
    if (format)
        return sk_refuse(SK_BAD_REQUEST, "not_text", "The file is %s, not plain text. " SAVE_AS_CSV,
                         format);
    return SK_OK;
}

static sk_span_t sample_of(sk_span_t file)
{
    return (sk_span_t){ file.bytes, file.size < SAMPLE_SIZE ? file.size : SAMPLE_SIZE };
}

/* In UTF-16 every other byte of ASCII is zero, and codes are mostly ASCII. */
static const char *guess_utf16(sk_span_t sample)
{
    size_t zeros[2] = { 0 };
    for (size_t at = 0; at < sample.size; at++)
        zeros[at % 2] += sample.bytes[at] == '\0';
    if (zeros[0] + zeros[1] <= sample.size / 8)
        return NULL;
    return zeros[1] > zeros[0] ? "UTF-16LE" : "UTF-16BE";
}

static bool is_high(char byte)
{
    return byte & 0x80;
}

/* Common Chinese characters are two high bytes, while an accented letter stands among ASCII. */
static bool has_high_bytes_in_pairs(sk_span_t sample)
{
    size_t pairs = 0, singles = 0;
    for (size_t at = 0; at < sample.size; at++) {
        bool paired = at + 1 < sample.size && is_high(sample.bytes[at + 1]);
        if (is_high(sample.bytes[at]) && paired)
            pairs++, at++;
        else if (is_high(sample.bytes[at]))
            singles++;
    }
    return pairs > 2 * singles;
}

/* uchardet knows the East Asian encodings apart, but a header alone is too little for it. */
static const char *guess_legacy(sk_span_t sample)
{
    const char *guess = has_high_bytes_in_pairs(sample) ? "GB18030" : "Windows-1252";
    uchardet_t detector = uchardet_new();
    uchardet_handle_data(detector, sample.bytes, sample.size);
    uchardet_data_end(detector);
    if (strcmp(uchardet_get_charset(detector), "GB18030") == 0)
        guess = "GB18030";
    else if (strcmp(uchardet_get_charset(detector), "BIG5") == 0)
        guess = "Big5";
    uchardet_delete(detector);
    return guess;
}

/* Only for senders that name no charset, as 1.0.0's could not. A file of codes is nearly all ASCII,
 * too little for any detector, so another encoding is a matter for charset, not for more guesses.
 */
static const char *guess_encoding(sk_span_t file)
{
    const char *utf16 = guess_utf16(sample_of(file));
    if (utf16)
        return utf16;
    if (!u8_check((const uint8_t *)file.bytes, file.size))
        return "UTF-8";
    while (!is_high(*file.bytes))
        file = sk_span_after(file, 1);
    return guess_legacy(sample_of(file));
}

static sk_outcome_t refuse_after(sk_span_t readable, const char *kind)
{
    return sk_refuse(SK_BAD_REQUEST, "bad_encoding line",
                     "Line %zu is not valid %s. " SAVE_AS_CSV
                     " Or name the file's encoding with charset=.",
                     sk_span_last_line(readable), kind);
}

static sk_outcome_t refuse_charset(const char *charset)
{
    return sk_fail(SK_BAD_REQUEST,
                   "The charset %s is unknown. Give a name such as UTF-8, GB18030, Big5 or CP949.",
                   charset);
}

static sk_outcome_t convert(apr_pool_t *pool, sk_span_t file, sk_decoded_t *decoded)
{
    const char *charset = decoded->encoding;
    if (strlen(charset) > CHARSET_SIZE_MAX || charset[strspn(charset, CHARSET_CHARACTERS)])
        return refuse_charset("that was given");
    iconv_t converter = iconv_open("UTF-8", charset);
    if ((intptr_t)converter == -1)
        return errno == EINVAL ? refuse_charset(charset)
                               : sk_fail(SK_UNAVAILABLE, "iconv cannot read %s.", charset);
    size_t room = file.size * GROWTH_MAX;
    char *in = (char *)file.bytes, *text = apr_palloc(pool, room + 1), *out = text;
    /* The second call flushes: CP1258 keeps a last letter back in case an accent follows. */
    bool is_whole = iconv(converter, &in, &file.size, &out, &room) != (size_t)-1 &&
                    iconv(converter, NULL, NULL, &out, &room) != (size_t)-1;
    iconv_close(converter);
    *out = '\0';
    decoded->text = (sk_span_t){ text, (size_t)(out - text) };
    return is_whole ? SK_OK : refuse_after(decoded->text, charset);
}

static sk_outcome_t require_text(const sk_decoded_t *decoded)
{
    sk_span_t text = decoded->text;
    const char *nul = memchr(text.bytes, '\0', text.size);
    const char *flaw = nul ? nul : (const char *)u8_check((const uint8_t *)text.bytes, text.size);
    if (!flaw)
        return SK_OK;
    text.size = (size_t)(flaw - text.bytes);
    return refuse_after(text, nul ? "text, for it has a NUL byte" : decoded->encoding);
}

sk_outcome_t sk_decode_declared(apr_pool_t *pool, sk_span_t file, const char *charset,
                                sk_decoded_t *decoded)
{
    const char *marked = take_signature(&file, byte_order_marks);
    *decoded = (sk_decoded_t){ file, marked ? marked : *charset ? charset : NULL };
    if (!decoded->encoding || (marked && strcmp(marked, "UTF-8") == 0))
        return SK_OK;
    return convert(pool, file, decoded);
}

sk_outcome_t sk_decode(apr_pool_t *pool, sk_span_t file, const char *charset, sk_decoded_t *decoded)
{
    SK_TRY(refuse_foreign(file));
    SK_TRY(sk_decode_declared(pool, file, charset, decoded));
    if (!decoded->encoding) {
        decoded->encoding = guess_encoding(file);
        if (strcmp(decoded->encoding, "UTF-8") != 0)
            SK_TRY(convert(pool, file, decoded));
    }
    SK_TRY(refuse_foreign(decoded->text));
    return require_text(decoded);
}
