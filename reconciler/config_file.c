#include "config_file.h"

#include "base/text.h"

#include <apr_file_io.h>
#include <apr_strings.h>
#include <string.h>
#include <unictype.h>
#include <unistr.h>

#define FILE_MAX_SIZE 65536
#define BYTE_ORDER_MARK 0xFEFF

/* Reads one byte past the limit, to tell a file that exceeds it. */
static apr_status_t read_bytes(apr_pool_t *pool, const char *path, char *text, size_t *size)
{
    apr_file_t *file;
    apr_status_t status = apr_file_open(&file, path, APR_FOPEN_READ, APR_FPROT_OS_DEFAULT, pool);
    if (status != APR_SUCCESS)
        return status;
    status = apr_file_read_full(file, text, FILE_MAX_SIZE + 1, size);
    apr_file_close(file);
    return status == APR_EOF ? APR_SUCCESS : status;
}

static sk_outcome_t read_text(apr_pool_t *pool, const char *path, char **text)
{
    size_t size;
    *text = apr_pcalloc(pool, FILE_MAX_SIZE + 1);
    apr_status_t status = read_bytes(pool, path, *text, &size);
    if (status != APR_SUCCESS)
        return sk_fail(SK_BAD_REQUEST, "Cannot read %s: %s.", path,
                       apr_psprintf(pool, "%pm", &status));
    if (size > FILE_MAX_SIZE)
        return sk_fail(SK_BAD_REQUEST, "%s is over 64 KiB. Is it the right file?", path);
    if (strlen(*text) < size)
        return sk_fail(SK_BAD_REQUEST, "%s is UTF-16 or binary. Save it as UTF-8.", path);
    return SK_OK;
}

/* Cuts off the first line, which ends in LF, CRLF or CR, and moves *rest past it. */
static char *take_line(char **rest)
{
    char *line = *rest, *end = line + strcspn(line, "\r\n");
    *rest = end + (strncmp(end, "\r\n", 2) == 0 ? 2 : *end != '\0');
    *end = '\0';
    return line;
}

/* Text pasted from a web page or typed in Chinese has other spaces than ASCII's. */
static bool is_blank(ucs4_t character)
{
    return uc_is_property_white_space(character) || character == BYTE_ORDER_MARK;
}

static char *trim(char *text)
{
    ucs4_t character;
    const uint8_t *start = (uint8_t *)text, *next;
    while ((next = u8_next(&character, start)) && is_blank(character))
        start = next;
    const uint8_t *end = start + u8_strlen(start);
    while ((next = u8_prev(&character, end, start)) && is_blank(character))
        end = next;
    *(char *)end = '\0';
    return (char *)start;
}

static sk_outcome_t unquote(char **value)
{
    char *text = *value;
    size_t size = strlen(text);
    if (size >= 2 && strchr("\"'", text[0]) && text[size - 1] == text[0]) {
        text[size - 1] = '\0';
        *value = text + 1;
    } else if (strstr(text, " #") || strstr(text, "\t#")) {
        return sk_fail(SK_BAD_REQUEST, "Put the comment on a line of its own, or, if \"#\" is part "
                                       "of the value, put the value in quotes.");
    }
    return SK_OK;
}

static sk_outcome_t visit_line(char *text, int number, sk_config_visit_t *visit, void *baton)
{
    if (*text == '\0' || *text == '#')
        return SK_OK;
    if (!sk_text_is_utf8(text, strlen(text)))
        return sk_fail(SK_BAD_REQUEST, "This line is not UTF-8. Save the file as UTF-8.");
    char *value = text;
    char *name = strsep(&value, "=");
    if (!value)
        return sk_fail(SK_BAD_REQUEST, "Write \"name = value\", or start a comment with \"#\".");
    value = trim(value);
    SK_TRY(unquote(&value));
    return visit(baton, &(sk_config_line_t){ number, trim(name), value });
}

sk_outcome_t sk_config_file_read(apr_pool_t *pool, const char *path, sk_config_visit_t *visit,
                                 void *baton)
{
    char *rest;
    SK_TRY(read_text(pool, path, &rest));
    for (int number = 1; *rest; number++)
        if (visit_line(trim(take_line(&rest)), number, visit, baton) != SK_OK)
            return sk_fail(SK_BAD_REQUEST, "%s, line %d: %s", path, number,
                           sk_cause(SK_BAD_REQUEST));
    return SK_OK;
}
