/* The rules that join an event's settings to each other, to the configuration and to what is
 * stored. What a setting may be by itself is in its row of sk_event_fields. */
#pragma once

#include "http/request.h"
#include "model/event.h"

/* Reads the settings that are given, with the checks that need neither store. */
sk_outcome_t sk_settings_read(const sk_params_t *params, sk_event_t *event);

/* For the locked event: reads them, and checks that they fit together. */
sk_outcome_t sk_settings_apply(sk_request_t *request, sk_event_t *event);
