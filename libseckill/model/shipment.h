/* Where an order goes, and how its parcel can be followed. Both are personal: they are stored only
 * in MySQL. */
#pragma once

#include "base/json.h"

typedef struct {
    const char *address_json; /* NULL for none */
    const char *tracking;     /* NULL or "" for none */
} sk_shipment_t;

void sk_shipment_describe(const sk_shipment_t *shipment, json_object *object);
