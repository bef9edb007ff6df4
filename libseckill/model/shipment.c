#include "model/shipment.h"

void sk_shipment_describe(const sk_shipment_t *shipment, json_object *object)
{
    if (shipment->address_json)
        json_object_object_add(object, "address", json_tokener_parse(shipment->address_json));
    if (shipment->tracking && *shipment->tracking)
        sk_json_set_text(object, "tracking", shipment->tracking);
}
