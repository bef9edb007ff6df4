/* Entries, as operators are shown them. */
#pragma once

#include "http/request.h"
#include "mysql/entry_lookup.h"

/* Gives count records of one event the states that their buyers see, and their places if Redis
 * answers. The request's stores must be open. */
sk_outcome_t sk_entrants_complete(sk_request_t *request, apr_pool_t *pool,
                                  sk_entry_record_t *records, int count);

void sk_entrants_describe(const sk_entry_record_t *record, json_object *object);
