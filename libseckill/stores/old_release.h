/* Keeps release 1.0.0 away from data that it would misread. */
#pragma once

#include "stores/stores.h"

/* Call in the transaction that stores such data: a line, a group or a shipment. It raises the
 * schema's version, which shuts 1.0.0 out of MySQL for good, and afterwards costs one query.
 * SK_CONFLICT while a node of 1.0.0 is alive, or Redis cannot say. It may wait for up to 2.5 s. */
sk_outcome_t sk_old_release_shut_out(const sk_stores_t *stores, apr_pool_t *pool);
