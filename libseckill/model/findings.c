#include "model/findings.h"

bool sk_findings_any(const sk_findings_t *findings)
{
    return findings->adopted || findings->completed || findings->refunded || findings->restored ||
           findings->conflicts || findings->rebuilt[0];
}

void sk_reconciliation_describe(const sk_reconciliation_t *result, json_object *object)
{
    sk_json_set_integer(object, "time", result->at_ms);
    sk_json_set_boolean(object, "full", result->was_full);
    sk_json_set_integer(object, "redisCount", result->redis_count);
    sk_json_set_integer(object, "dbCount", result->db_count);
    sk_json_set_integer(object, "completed", result->findings.completed);
    sk_json_set_integer(object, "refunded", result->findings.refunded);
    sk_json_set_integer(object, "restored", result->findings.restored);
    sk_json_set_integer(object, "conflicts", result->findings.conflicts);
}
