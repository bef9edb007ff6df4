/* Compares what the two stores say of one unit. */
#pragma once

#include "stores/stores.h"
#include "model/unit.h"

typedef enum {
    SK_UNIT_AGREES,
    SK_UNIT_UNRECORDED,      /* a claim that MySQL lacks and would take */
    SK_UNIT_RELEASED,        /* a claim that MySQL has refused or ended, or would refuse */
    SK_UNIT_LEAKED,          /* not free, with no claim and no order */
    SK_UNIT_OUTDATED,        /* Redis has an older version of its order */
    SK_UNIT_MISSING,         /* Redis lacks its order, or contradicts itself */
    SK_UNIT_SECOND_IN_GROUP, /* only Redis has the order, and MySQL another in its group */
    SK_UNIT_DISPUTED,        /* its code has been shown, and the stores disagree to whom */
} sk_unit_finding_t;

/* Whether the stores say the same, without asking them anything more. */
bool sk_judge_agrees(const sk_unit_t *unit);

sk_outcome_t sk_judge(const sk_stores_t *stores, apr_pool_t *pool, const sk_unit_t *unit,
                      sk_unit_finding_t *finding);

/* Counts a finding and, unless the stores are read-only, records it in MySQL. */
sk_outcome_t sk_judge_note(const sk_stores_t *stores, apr_pool_t *pool, int64_t event_id,
                           const sk_unit_t *unit, sk_unit_finding_t finding,
                           sk_findings_t *findings);
