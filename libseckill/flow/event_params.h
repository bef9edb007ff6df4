/* The parameters of /setevent, as sk_event_fields describes them. A failure is SK_BAD_REQUEST with
 * a cause that names the parameter. */
#pragma once

#include "format/params.h"
#include "model/event_fields.h"

/* Their names and then others, which may be "", as a list for sk_params_refuse_unknown. */
const char *sk_event_params_list(apr_pool_t *pool, const char *others);

/* Fails unless all that a new event needs is given. */
sk_outcome_t sk_event_params_require(const sk_params_t *params);

/* Checks each setting by itself and writes it into event. What is not given stays as it is. */
sk_outcome_t sk_event_params_read(const sk_params_t *params, sk_event_t *event);
