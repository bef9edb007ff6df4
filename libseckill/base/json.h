/* Shorthands for json-c. */
#pragma once

#include <apr_pools.h>
#include <json.h>
#include <stdbool.h>
#include <stdint.h>

/* Hands the reference to pool. NULL is passed through. */
json_object *sk_json_own(apr_pool_t *pool, json_object *value);

/* An empty object that pool owns. */
json_object *sk_json_object(apr_pool_t *pool);

void sk_json_set_text(json_object *object, const char *name, const char *text);
void sk_json_set_integer(json_object *object, const char *name, int64_t value);
void sk_json_set_boolean(json_object *object, const char *name, bool value);
void sk_json_append_text(json_object *array, const char *text);

/* These return a new, empty value that its parent owns. */
json_object *sk_json_add_object(json_object *object, const char *name);
json_object *sk_json_add_array(json_object *object, const char *name);
json_object *sk_json_append_object(json_object *array);

/* Compact text, which lives as long as value. */
const char *sk_json_text(json_object *value);
