#include "format/params.h"

#include "base/span.h"
#include "base/text.h"

#include <apr_lib.h>
#include <apr_strings.h>
#include <apr_tables.h>
#include <inttypes.h>
#include <json-c/json.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>

#define SHOWN_NAME_MAX_SIZE 40

/* The spans are terminated, but may hold NUL as well. */
typedef struct {
    sk_span_t name;
    sk_span_t value;
    const char *flaw; /* completes "<name> ...", or is NULL */
} param_t;

/* A list, not a hash table: adding is constant work whatever the names are, and a route asks for
 * only a few, so thousands of parameters cost a few passes. */
struct sk_params {
    apr_pool_t *pool;
    apr_array_header_t *list;
};

sk_params_t *sk_params_make(apr_pool_t *pool)
{
    sk_params_t *params = apr_palloc(pool, sizeof *params);
    *params = (sk_params_t){ pool, apr_array_make(pool, 8, sizeof(param_t)) };
    return params;
}

/* Forms */

static int hex_value(char digit)
{
    return apr_isdigit(digit) ? digit - '0' : apr_tolower(digit) - 'a' + 10;
}

/* Decodes [start, end) in place, and may overwrite *end. False if a "%" starts no escape. */
static bool decode(char *start, const char *end, sk_span_t *decoded)
{
    bool well_formed = true;
    char *out = start;
    for (const char *in = start; in < end; in++) {
        if (*in == '%' && end - in > 2 && apr_isxdigit(in[1]) && apr_isxdigit(in[2])) {
            *out++ = (char)(hex_value(in[1]) * 16 + hex_value(in[2]));
            in += 2;
        } else {
            well_formed &= *in != '%';
            *out++ = *in == '+' ? ' ' : *in;
        }
    }
    *out = '\0';
    *decoded = (sk_span_t){ start, (size_t)(out - start) };
    return well_formed;
}

static char *find_or_end(char *start, char *end, char wanted)
{
    char *found = memchr(start, wanted, (size_t)(end - start));
    return found ? found : end;
}

static void add_pair(sk_params_t *params, char *start, char *end)
{
    param_t *param = apr_array_push(params->list);
    char *equals = find_or_end(start, end, '=');
    decode(start, equals, &param->name);
    bool well_formed = decode(equals < end ? equals + 1 : end, end, &param->value);
    param->flaw = well_formed ? NULL : "has a % that starts no escape. Write % itself as %25";
}

sk_outcome_t sk_params_add_form(sk_params_t *params, const char *text, size_t size)
{
    if (size == 0)
        return SK_OK;
    char *copy = apr_pstrmemdup(params->pool, text, size);
    for (char *pair = copy, *end = copy + size; pair < end;) {
        char *pair_end = find_or_end(pair, end, '&');
        if (pair_end > pair)
            add_pair(params, pair, pair_end);
        pair = pair_end + 1;
    }
    return SK_OK;
}

/* JSON. Given the whole object, json-c would keep only the last of two equal keys, cut a key at
 * \u0000 and clamp a large integer. So it is given one key or value at a time. */

typedef struct {
    sk_params_t *params;
    json_tokener *tokener;
    const char *at, *end;
} json_reader_t;

static bool is_json_space(char character)
{
    return character == ' ' || character == '\t' || character == '\r' || character == '\n';
}

/* Skips spaces. Returns the next character, or EOF. */
static int peek(json_reader_t *reader)
{
    while (reader->at < reader->end && is_json_space(*reader->at))
        reader->at++;
    return reader->at < reader->end ? (unsigned char)*reader->at : EOF;
}

static bool take(json_reader_t *reader, char wanted)
{
    bool found = peek(reader) == wanted;
    reader->at += found;
    return found;
}

static sk_span_t copy_span(json_reader_t *reader, const char *bytes, size_t size)
{
    return (sk_span_t){ apr_pstrmemdup(reader->params->pool, bytes, size), size };
}

/* The text from start up to the reader, which the tokener has moved past any trailing spaces. */
static sk_span_t copy_source(json_reader_t *reader, const char *start)
{
    const char *end = reader->at;
    while (is_json_space(end[-1]))
        end--;
    return copy_span(reader, start, (size_t)(end - start));
}

static bool is_strict_number(sk_span_t source)
{
    const char *digits = source.bytes + (source.bytes[0] == '-'), *point = strchr(digits, '.');
    return apr_isdigit(digits[0]) && !(digits[0] == '0' && apr_isdigit(digits[1])) &&
           (!point || apr_isdigit(point[1])) && apr_isdigit(source.bytes[source.size - 1]);
}

/* Even in its strict mode json-c lets NaN, "00", "1." and a line break in a string pass. */
static bool is_strict(json_type type, sk_span_t source)
{
    if (type == json_type_int || type == json_type_double)
        return is_strict_number(source);
    for (size_t i = 0; type == json_type_string && i < source.size; i++)
        if ((unsigned char)source.bytes[i] < ' ')
            return false;
    return true;
}

/* *text is a string's content, or any other value as it was written. */
static bool take_value(json_reader_t *reader, json_type *type, sk_span_t *text)
{
    if (peek(reader) == EOF)
        return false;
    const char *start = reader->at;
    json_tokener_reset(reader->tokener);
    json_object *value = json_tokener_parse_ex(reader->tokener, start, (int)(reader->end - start));
    if (json_tokener_get_error(reader->tokener) != json_tokener_success)
        return false;
    reader->at += json_tokener_get_parse_end(reader->tokener);
    *type = json_object_get_type(value);
    sk_span_t source = *text = copy_source(reader, start);
    if (*type == json_type_string)
        *text = copy_span(reader, json_object_get_string(value),
                          (size_t)json_object_get_string_len(value));
    json_object_put(value);
    return is_strict(*type, source);
}

static bool take_member(json_reader_t *reader)
{
    param_t param = { 0 };
    json_type type;
    if (peek(reader) != '"' || !take_value(reader, &type, &param.name) || !take(reader, ':') ||
        !take_value(reader, &type, &param.value))
        return false;
    if (type == json_type_object || type == json_type_array)
        param.flaw = "must be a string, a number or a boolean";
    if (type != json_type_null)
        APR_ARRAY_PUSH(reader->params->list, param_t) = param;
    return true;
}

static bool take_object(json_reader_t *reader)
{
    if (!take(reader, '{'))
        return false;
    if (take(reader, '}'))
        return true;
    while (take_member(reader))
        if (!take(reader, ','))
            return take(reader, '}');
    return false;
}

/* Some clients declare JSON and send no body; some start it with a byte order mark. */
static bool take_body(json_reader_t *reader)
{
    if (reader->end - reader->at >= 3 && memcmp(reader->at, SK_BYTE_ORDER_MARK, 3) == 0)
        reader->at += 3;
    return peek(reader) == EOF || (take_object(reader) && peek(reader) == EOF);
}

sk_outcome_t sk_params_add_json(sk_params_t *params, const char *text, size_t size)
{
    if (size == 0)
        return SK_OK;
    json_reader_t reader = { params, json_tokener_new(), text, text + size };
    if (!reader.tokener)
        return sk_fail(SK_UNAVAILABLE, "There is no memory to parse JSON.");
    json_tokener_set_flags(reader.tokener, JSON_TOKENER_STRICT | JSON_TOKENER_ALLOW_TRAILING_CHARS);
    bool well_formed = size <= INT_MAX && take_body(&reader);
    json_tokener_free(reader.tokener);
    if (!well_formed)
        return sk_fail(SK_BAD_REQUEST, "The body must be one JSON object. Look near byte %td.",
                       reader.at - text + 1);
    return SK_OK;
}

/* Look-ups */

static const param_t *param_at(const sk_params_t *params, int index)
{
    return &APR_ARRAY_IDX(params->list, index, param_t);
}

static bool is_named(const param_t *param, const char *name, size_t size)
{
    return param->name.size == size && memcmp(param->name.bytes, name, size) == 0;
}

/* The first index, from start on, of a parameter with this name; -1 if there is none. */
static int index_of(const sk_params_t *params, const char *name, int start)
{
    size_t size = strlen(name);
    for (int index = start; index < params->list->nelts; index++)
        if (is_named(param_at(params, index), name, size))
            return index;
    return -1;
}

/* An absent parameter leaves *value as it is. */
static sk_outcome_t find_value(const sk_params_t *params, const char *name, sk_span_t *value)
{
    int index = index_of(params, name, 0);
    if (index < 0)
        return SK_OK;
    const param_t *param = param_at(params, index);
    if (index_of(params, name, index + 1) >= 0)
        return sk_fail(SK_BAD_REQUEST, "%s is repeated. Give it once.", name);
    if (param->flaw)
        return sk_fail(SK_BAD_REQUEST, "%s %s.", name, param->flaw);
    if (!sk_text_is_utf8(param->value.bytes, param->value.size))
        return sk_fail(SK_BAD_REQUEST, "%s must be UTF-8 text without NUL.", name);
    *value = param->value;
    return SK_OK;
}

bool sk_params_has(const sk_params_t *params, const char *name)
{
    return index_of(params, name, 0) >= 0;
}

sk_outcome_t sk_params_text(const sk_params_t *params, const char *name, size_t max_size,
                            const char **value)
{
    sk_span_t found = { 0 };
    SK_TRY(find_value(params, name, &found));
    if (found.size > max_size)
        return sk_fail(SK_BAD_REQUEST, "%s is too long. The limit is %zu bytes.", name, max_size);
    if (found.bytes)
        *value = found.bytes;
    return SK_OK;
}

sk_outcome_t sk_params_integer(const sk_params_t *params, const char *name, int64_t min,
                               int64_t max, int64_t *value)
{
    sk_span_t found = { 0 };
    SK_TRY(find_value(params, name, &found));
    if (found.bytes && !sk_text_to_integer(found.bytes, min, max, value))
        return sk_fail(SK_BAD_REQUEST, "%s must be an integer from %" PRId64 " to %" PRId64 ".",
                       name, min, max);
    return SK_OK;
}

sk_outcome_t sk_params_require(const sk_params_t *params, const char *name)
{
    sk_span_t found = { 0 };
    SK_TRY(find_value(params, name, &found));
    return found.size > 0 ? SK_OK : sk_fail(SK_BAD_REQUEST, "%s is required.", name);
}

static bool is_listed(const param_t *param, const char *list)
{
    while (*list) {
        size_t size = strcspn(list, ", ");
        if (is_named(param, list, size))
            return true;
        list += size + strspn(list + size, ", ");
    }
    return false;
}

/* A client's name as it may appear in a reply or a log: short, well-formed and on one line. */
static const char *shown_name(apr_pool_t *pool, sk_span_t name)
{
    size_t size = sk_text_line_prefix_size(name.bytes, SHOWN_NAME_MAX_SIZE);
    return apr_pstrcat(pool, apr_pstrmemdup(pool, name.bytes, size), size < name.size ? "..." : "",
                       NULL);
}

sk_outcome_t sk_params_refuse_unknown(const sk_params_t *params, const char *known)
{
    for (int index = 0; index < params->list->nelts; index++) {
        const param_t *param = param_at(params, index);
        if (!is_listed(param, known) && !is_listed(param, "_"))
            return sk_fail(SK_BAD_REQUEST, "\"%s\" is not a parameter here. This route takes %s.",
                           shown_name(params->pool, param->name), *known ? known : "none");
    }
    return SK_OK;
}

sk_outcome_t sk_params_copy_text(const sk_params_t *params, const char *name, char *text,
                                 size_t size)
{
    const char *given = NULL;
    SK_TRY(sk_params_text(params, name, size - 1, &given));
    if (given)
        apr_cpystrn(text, given, size);
    return SK_OK;
}

sk_outcome_t sk_params_currency(const sk_params_t *params, char currency[SK_CURRENCY_SIZE])
{
    const char *given = NULL;
    SK_TRY(sk_params_text(params, "currency", SIZE_MAX, &given));
    for (int i = 0; given && i < SK_CURRENCY_SIZE; i++) {
        currency[i] = (char)apr_toupper(given[i]);
        if (i < SK_CURRENCY_SIZE - 1 ? currency[i] < 'A' || currency[i] > 'Z' : given[i] != '\0')
            return sk_fail(SK_BAD_REQUEST, "currency must be three letters, such as CNY.");
    }
    return SK_OK;
}
