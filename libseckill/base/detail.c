#include "base/detail.h"

#include <printf.h>
#include <stdio.h>
#include <string.h>

#define ARGUMENTS_MAX 8

json_object *sk_detail_make(const char *signature, const char *format, va_list args)
{
    char names[128], *rest;
    snprintf(names, sizeof names, "%s", signature);
    json_object *detail = json_object_new_object();
    json_object_object_add(detail, "rule", json_object_new_string(strtok_r(names, " ", &rest)));

    int types[ARGUMENTS_MAX];
    size_t count = parse_printf_format(format, ARGUMENTS_MAX, types);
    const char *name;
    for (size_t i = 0; i < count && i < ARGUMENTS_MAX && (name = strtok_r(NULL, " ", &rest)); i++) {
        json_object *value;
        if (types[i] == PA_STRING)
            value = json_object_new_string(va_arg(args, const char *));
        else if (types[i] == PA_DOUBLE)
            value = json_object_new_double(va_arg(args, double));
        else if (types[i] & (PA_FLAG_LONG | PA_FLAG_LONG_LONG))
            value = json_object_new_int64(va_arg(args, int64_t));
        else
            value = json_object_new_int(va_arg(args, int));
        json_object_object_add(detail, name, value);
    }
    json_object_object_del(detail, "_");
    return detail;
}
