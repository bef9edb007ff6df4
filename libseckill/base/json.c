#include "base/json.h"

static apr_status_t release(void *value)
{
    json_object_put(value);
    return APR_SUCCESS;
}

json_object *sk_json_own(apr_pool_t *pool, json_object *value)
{
    if (value)
        apr_pool_cleanup_register(pool, value, release, apr_pool_cleanup_null);
    return value;
}

json_object *sk_json_object(apr_pool_t *pool)
{
    return sk_json_own(pool, json_object_new_object());
}

void sk_json_set_text(json_object *object, const char *name, const char *text)
{
    json_object_object_add(object, name, json_object_new_string(text));
}

void sk_json_set_integer(json_object *object, const char *name, int64_t value)
{
    json_object_object_add(object, name, json_object_new_int64(value));
}

void sk_json_set_boolean(json_object *object, const char *name, bool value)
{
    json_object_object_add(object, name, json_object_new_boolean(value));
}

void sk_json_append_text(json_object *array, const char *text)
{
    json_object_array_add(array, json_object_new_string(text));
}

json_object *sk_json_add_object(json_object *object, const char *name)
{
    json_object *member = json_object_new_object();
    json_object_object_add(object, name, member);
    return member;
}

json_object *sk_json_add_array(json_object *object, const char *name)
{
    json_object *member = json_object_new_array();
    json_object_object_add(object, name, member);
    return member;
}

json_object *sk_json_append_object(json_object *array)
{
    json_object *element = json_object_new_object();
    json_object_array_add(array, element);
    return element;
}

const char *sk_json_text(json_object *value)
{
    return json_object_to_json_string_ext(value,
                                          JSON_C_TO_STRING_PLAIN | JSON_C_TO_STRING_NOSLASHESCAPE);
}
