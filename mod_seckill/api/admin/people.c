/* Naming and erasing a person. */
#include "api/admin/people.h"

#include "api/admin/admin.h"
#include "config.h"
#include "flow/erase.h"

sk_outcome_t sk_people_read(const sk_request_t *request, sk_buyer_t *person)
{
    *person = (sk_buyer_t){ 0 };
    if (!sk_params_has(request->params, "buyer"))
        return sk_request_phone(request, person);
    if (sk_params_has(request->params, "phone"))
        return sk_fail(SK_BAD_REQUEST, "Give only one of phone and buyer.");
    const char *name = "";
    SK_TRY(sk_params_require(request->params, "buyer"));
    SK_TRY(sk_params_text(request->params, "buyer", SK_BODY_MAX, &name));
    if (*name == '+' && sk_phone_parse(name, sk_config.phone_country, person->phone))
        memcpy(person->key, person->phone, sizeof person->phone);
    else
        sk_buyer_set_named(request->pool, person, name);
    return SK_OK;
}

sk_outcome_t sk_api_erase(sk_request_t *request)
{
    sk_buyer_t person;
    sk_erased_t erased;
    SK_TRY(sk_people_read(request, &person));
    SK_TRY(sk_request_open_stores(request));
    SK_TRY(sk_erase(&request->stores, request->pool, &person, &erased));
    sk_json_set_integer(sk_request_reply(request), "erased", erased.orders);
    if (erased.entries)
        sk_json_set_integer(request->reply, "entries", erased.entries);
    return SK_OK;
}
