/* Entries as operators read them. No statement reads more rows than its page, but for the count. */
#pragma once

#include "model/entry.h"
#include "model/event.h"
#include "mysql/connection.h"

#include <apr_tables.h>

/* Every array that is returned here is of these. */
typedef struct {
    sk_entry_t entry; /* as stored */
    int64_t row;
    const char *order_id; /* of its offer, or NULL */
} sk_entry_record_t;

/* The stage of the event's draw. An event without one counts as served. */
sk_outcome_t sk_entry_lookup_stage(sk_mysql_t *mysql, apr_pool_t *pool, const sk_terms_t *terms,
                                   int64_t *stage);

/* A count is stored and used again: for good once the event is closed, and until then for a second
 * for each 50,000 entries. */
sk_outcome_t sk_entry_lookup_totals(sk_mysql_t *mysql, apr_pool_t *pool, const sk_terms_t *terms,
                                    sk_line_totals_t *totals);

typedef struct {
    int64_t event_id;
    unsigned states; /* a bit for each stored state that is wanted, or 0 for all */
    bool only_by_lot;
    int64_t after_arrival; /* counts only with states, which sorts by arrival first */
    int64_t after_row;
    int64_t limit;
} sk_entry_filter_t;

sk_outcome_t sk_entry_lookup_page(sk_mysql_t *mysql, apr_pool_t *pool,
                                  const sk_entry_filter_t *filter, apr_array_header_t **records);

/* Those of an array of buyers' keys that have an entry, in that order. */
sk_outcome_t sk_entry_lookup_buyers(sk_mysql_t *mysql, apr_pool_t *pool, int64_t event_id,
                                    const apr_array_header_t *keys, apr_array_header_t **records);

/* The newest of a person and their phone's accounts, in all events. */
sk_outcome_t sk_entry_lookup_person(sk_mysql_t *mysql, apr_pool_t *pool, const sk_buyer_t *person,
                                    int limit, apr_array_header_t **records);

/* The event's entries have rows in (*after, *until]. */
sk_outcome_t sk_entry_lookup_span(sk_mysql_t *mysql, apr_pool_t *pool, int64_t event_id,
                                  int64_t *after, int64_t *until);
sk_outcome_t sk_entry_lookup_range(sk_mysql_t *mysql, apr_pool_t *pool, int64_t event_id,
                                   int64_t after, int64_t until, apr_array_header_t **records);

/* How many entries are stored in this state, counting no further than most. */
sk_outcome_t sk_entry_lookup_count(sk_mysql_t *mysql, apr_pool_t *pool, int64_t event_id,
                                   sk_entry_state_t state, int64_t most, int64_t *count);
