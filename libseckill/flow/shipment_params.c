#include "flow/shipment_params.h"

#include "base/json.h"
#include "base/text.h"

#include <apr_lib.h>
#include <apr_strings.h>
#include <string.h>
#include <unictype.h>
#include <unistr.h>

#define TRACKING_CHARACTERS_MAX 100
#define PHONE_DIGITS_MIN 5

typedef enum {
    OPTIONAL,
    REQUIRED,
    REQUIRED_IN_CHINA
} need_t;

static sk_outcome_t check_country(char *code)
{
    if (strlen(code) != 2 || !apr_isalpha(code[0]) || !apr_isalpha(code[1]))
        return sk_fail(SK_BAD_REQUEST, "country must be two letters, such as CN.");
    for (char *letter = code; *letter; letter++)
        *letter = (char)apr_toupper(*letter);
    return SK_OK;
}

/* A courier dials it, so it may be a landline with an extension, which no buyer's phone can be. */
static sk_outcome_t check_phone(char *phone)
{
    int digits = 0;
    ucs4_t character;
    for (const uint8_t *rest = (const uint8_t *)phone; (rest = u8_next(&character, rest));)
        digits += uc_decimal_value(character) >= 0;
    if (digits < PHONE_DIGITS_MIN)
        return sk_refuse(SK_BAD_REQUEST, "bad_contact",
                         "phone must be a number that a courier can call.");
    return SK_OK;
}

/* The country comes first, as it decides what else is required. */
static const struct {
    const char *name;
    size_t characters_max;
    need_t need;
    sk_outcome_t (*check)(char *text);
} address_fields[] = {
    { "country", 100, REQUIRED, check_country },
    { "name", 100, REQUIRED, NULL },
    { "phone", 40, REQUIRED, check_phone },
    { "region", 100, REQUIRED_IN_CHINA, NULL },
    { "city", 100, REQUIRED, NULL },
    { "district", 100, OPTIONAL, NULL },
    { "line1", 200, REQUIRED, NULL },
    { "line2", 200, OPTIONAL, NULL },
    { "postalCode", 20, OPTIONAL, NULL },
};

/* Text that is pasted from a chat or a spreadsheet brings its tabs and line ends along. */
static void join_lines(char *text)
{
    char *end = text;
    for (const char *rest = text; *rest;) {
        size_t gap = strspn(rest, " \t\r\n");
        *end++ = (char)(gap ? ' ' : *rest);
        rest += gap ? gap : 1;
    }
    *end = '\0';
}

static sk_outcome_t read_line(const sk_params_t *params, apr_pool_t *pool, const char *name,
                              size_t characters_max, char **line)
{
    const char *typed = "";
    SK_TRY(sk_params_text(params, name, SIZE_MAX, &typed));
    *line = apr_pstrdup(pool, typed);
    join_lines(*line);
    sk_text_trim(*line);
    size_t size = strlen(*line);
    if (!sk_text_is_line(*line, size))
        return sk_fail(SK_BAD_REQUEST, "%s must have no control characters.", name);
    if (sk_text_characters(*line, size) > characters_max)
        return sk_refuse(SK_BAD_REQUEST, "long_line param max",
                         "%s is too long. The limit is %zu characters.", name, characters_max);
    return SK_OK;
}

static bool is_required(need_t need, json_object *address)
{
    const char *country = json_object_get_string(json_object_object_get(address, "country"));
    return need == REQUIRED || (need == REQUIRED_IN_CHINA && country && !strcmp(country, "CN"));
}

sk_outcome_t sk_shipment_read_address(const sk_params_t *params, apr_pool_t *pool,
                                      const char **address_json)
{
    json_object *address = sk_json_object(pool);
    for (size_t i = 0; i < sizeof address_fields / sizeof *address_fields; i++) {
        const char *name = address_fields[i].name;
        char *line;
        SK_TRY(read_line(params, pool, name, address_fields[i].characters_max, &line));
        if (!*line && is_required(address_fields[i].need, address))
            return sk_refuse(SK_BAD_REQUEST, "required param", "%s is required.", name);
        if (address_fields[i].check)
            SK_TRY(address_fields[i].check(line));
        if (*line)
            sk_json_set_text(address, name, line);
    }
    *address_json = sk_json_text(address);
    return SK_OK;
}

sk_outcome_t sk_shipment_read_tracking(const sk_params_t *params, apr_pool_t *pool,
                                       const char **tracking)
{
    if (!sk_params_has(params, "tracking"))
        return SK_OK;
    char *line;
    SK_TRY(read_line(params, pool, "tracking", TRACKING_CHARACTERS_MAX, &line));
    *tracking = line;
    return SK_OK;
}
