#include "model/item.h"

void sk_item_describe(const sk_item_t *item, json_object *object)
{
    sk_json_set_integer(object, "id", item->id);
    sk_json_set_text(object, "name", item->name);
    sk_json_set_integer(object, "price", item->price);
    sk_json_set_text(object, "currency", item->currency);
    sk_json_set_text(object, "desc", item->description);
    sk_json_set_text(object, "image", item->image);
}

json_object *sk_item_differences(const sk_item_t *before, const sk_item_t *after, apr_pool_t *pool)
{
    json_object *old_fields = sk_json_object(pool), *new_fields = sk_json_object(pool);
    sk_item_describe(before, old_fields);
    sk_item_describe(after, new_fields);
    json_object *differences = sk_json_object(pool);
    json_object_iter field;
    json_object_object_foreachC(new_fields, field)
    {
        json_object *from = json_object_object_get(old_fields, field.key);
        if (json_object_equal(from, field.val))
            continue;
        json_object *difference = sk_json_add_object(differences, field.key);
        json_object_object_add(difference, "from", json_object_get(from));
        json_object_object_add(difference, "to", json_object_get(field.val));
    }
    return differences;
}
