/* An event's units. Whatever changes them needs the event locked, and updates its stock and
 * last_sequence for the caller to save. */
#pragma once

#include "model/event.h"
#include "model/unit.h"
#include "mysql/connection.h"

#include <apr_tables.h>

/* A unit with this score is sold in the order in which it was added. */
#define SK_SCORE_BY_SEQUENCE INT64_MIN

typedef struct {
    const char *code;
    int64_t score;
} sk_serial_t;

/* Adds those of the codes that the event lacks, in one statement. SK_TOO_LARGE past SK_STOCK_MAX,
 * after which the caller must roll back. */
sk_outcome_t sk_serials_add(sk_mysql_t *mysql, apr_pool_t *pool, sk_terms_t *terms,
                            const sk_serial_t *serials, size_t count);

/* Changes terms->stock and fails as sk_serials_add would, but only reads, and needs no lock. */
sk_outcome_t sk_serials_pretend_add(sk_mysql_t *mysql, apr_pool_t *pool, sk_terms_t *terms,
                                    const char *const *codes, size_t count);

/* Codes that another event has as well. */
typedef struct {
    int64_t event_id;
    int64_t sold;    /* held by its orders */
    int64_t on_sale; /* free, and it is not closed */
} sk_overlap_t;

/* Adds these codes to overlaps, an array of sk_overlap_t with one for each other event that has
 * sold any or may yet. Needs no lock. */
sk_outcome_t sk_serials_count_elsewhere(sk_mysql_t *mysql, apr_pool_t *pool, int64_t event_id,
                                        const char *const *codes, size_t count,
                                        apr_array_header_t *overlaps);

/* Generates or withdraws units until there are stock. Generated codes are withdrawn before any
 * others. SK_CONFLICT if too few are free. */
sk_outcome_t sk_serials_resize(sk_mysql_t *mysql, apr_pool_t *pool, sk_terms_t *terms,
                               int64_t stock);

/* Removes from an array of sk_unit_t those whose code the event has, or once had. */
sk_outcome_t sk_serials_drop_known(sk_mysql_t *mysql, apr_pool_t *pool, int64_t event_id,
                                   apr_array_header_t *units);

/* The units with a sequence in (after, until] and the orders that hold them, as sk_unit_t. */
sk_outcome_t sk_serials_read(sk_mysql_t *mysql, apr_pool_t *pool, int64_t event_id, int64_t after,
                             int64_t until, apr_array_header_t **units);

/* The codes withdrawn in that range; if for_good, only those that have not been added again. */
sk_outcome_t sk_serials_read_withdrawn(sk_mysql_t *mysql, apr_pool_t *pool, int64_t event_id,
                                       int64_t after, int64_t until, bool for_good,
                                       apr_array_header_t **codes);
