/* Adding codes to an event, while its sale goes on. */
#pragma once

#include "flow/event_change.h"
#include "import/code_file.h"
#include "mysql/serials.h"

typedef struct {
    int64_t added;
    int64_t known;                /* codes that the event had already, sold or not */
    int64_t stock;                /* afterwards */
    int64_t version;              /* afterwards; of a rehearsal, the one that it was made on */
    apr_array_header_t *overlaps; /* of sk_overlap_t */
    bool redis_is_behind; /* the codes are stored, and go on sale once resync has copied them */
} sk_import_t;

/* Adds all of the new codes or none. Safe to repeat, as is needed after SK_UNAVAILABLE. */
sk_outcome_t sk_import(const sk_stores_t *stores, apr_pool_t *pool, sk_event_target_t target,
                       const sk_code_file_t *file, sk_import_t *result);

/* The result or refusal that sk_import would give. Changes and locks nothing. */
sk_outcome_t sk_import_rehearse(const sk_stores_t *stores, apr_pool_t *pool,
                                sk_event_target_t target, const sk_code_file_t *file,
                                sk_import_t *result);
