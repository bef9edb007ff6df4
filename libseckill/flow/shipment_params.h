/* Reads an address or a tracking number as people type it. No refusal repeats the text. */
#pragma once

#include "format/params.h"

/* The same address always gives the same text. */
sk_outcome_t sk_shipment_read_address(const sk_params_t *params, apr_pool_t *pool,
                                      const char **address_json);

/* An absent parameter leaves *tracking as it is. */
sk_outcome_t sk_shipment_read_tracking(const sk_params_t *params, apr_pool_t *pool,
                                       const char **tracking);
