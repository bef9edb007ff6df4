/* An event's settings as setevent's parameters give them. What is not given stays as it is. */
#pragma once

#include "http/request.h"
#include "model/event.h"

/* Checks each parameter by itself. */
sk_outcome_t sk_settings_read(const sk_params_t *params, sk_event_t *event);

/* For the locked event: reads them, and checks that they fit together. */
sk_outcome_t sk_settings_apply(sk_request_t *request, sk_event_t *event);
