#include "repair/judge.h"

#include "repair/merge.h"
#include "mysql/events.h"
#include "mysql/groups.h"
#include "mysql/journal.h"
#include "mysql/orders.h"
#include "system/log.h"

#include <inttypes.h>
#include <string.h>

/* When Redis is lost, every order counts as restored. Without this limit, the table of repairs
 * would then get a row for each order. */
#define ROWS_PER_ACTION_MAX 100

static bool is_same_buyer(const sk_buyer_t *a, const sk_buyer_t *b)
{
    return !strcmp(a->key, b->key) && !strcmp(a->phone, b->phone) && !strcmp(a->owner, b->owner);
}

static bool is_whole(const sk_unit_copy_t *in_redis)
{
    bool needs_index = in_redis->taken && sk_order_is_live(&in_redis->order);
    return in_redis->listed && in_redis->free != in_redis->taken &&
           (in_redis->indexed || !needs_index);
}

bool sk_judge_agrees(const sk_unit_t *unit)
{
    const sk_order_t *copy = &unit->in_redis.order, *holder = &unit->holder;
    if (!is_whole(&unit->in_redis) || unit->in_redis.taken != holder->holds_unit)
        return false;
    return !holder->holds_unit ||
           (!strcmp(copy->id, holder->id) && copy->version == holder->version &&
            copy->state == holder->state && is_same_buyer(&copy->buyer, &holder->buyer));
}

/* Whether a look-up found an order. Its other failures are left in *failure. */
static bool found(sk_outcome_t outcome, sk_outcome_t *failure)
{
    if (outcome != SK_OK && outcome != SK_NO_ORDER)
        *failure = outcome;
    return outcome == SK_OK;
}

/* For a claim that nothing in its own event contradicts. */
static sk_outcome_t judge_in_group(sk_mysql_t *mysql, apr_pool_t *pool, const sk_order_t *claim,
                                   sk_unit_finding_t *finding)
{
    sk_order_rules_t rules;
    bool has_rival;
    SK_TRY(sk_events_load_rules(mysql, pool, claim->event_id, &rules));
    SK_TRY(sk_groups_has_rival(mysql, pool, rules.group, claim, &has_rival));
    if (has_rival && sk_order_is_live(claim))
        *finding = claim->state == SK_ORDER_QUEUED ? SK_UNIT_RELEASED : SK_UNIT_SECOND_IN_GROUP;
    return SK_OK;
}

/* For a claim that is not the unit's holder in MySQL. */
static sk_outcome_t judge_claim(sk_mysql_t *mysql, apr_pool_t *pool, const sk_unit_t *unit,
                                sk_unit_finding_t *finding)
{
    const sk_order_t *claim = &unit->in_redis.order;
    sk_order_t row;
    sk_outcome_t failure = SK_OK;
    bool is_held = unit->holder.holds_unit;
    bool ended = found(sk_orders_load(mysql, pool, claim->id, &row), &failure) && !row.holds_unit;
    bool has_rival =
        sk_order_is_live(claim) &&
        found(sk_orders_load_live(mysql, pool, claim->buyer.key, claim->event_id, &row),
              &failure) &&
        strcmp(row.id, claim->id) != 0;
    if (!ended && !is_held && !has_rival)
        *finding = SK_UNIT_UNRECORDED;
    else if (!ended && claim->state != SK_ORDER_QUEUED)
        *finding = SK_UNIT_DISPUTED;
    else
        *finding = is_held ? SK_UNIT_MISSING : SK_UNIT_RELEASED;
    SK_TRY(failure);
    return *finding == SK_UNIT_UNRECORDED ? judge_in_group(mysql, pool, claim, finding) : SK_OK;
}

static sk_unit_finding_t judge_copy(const sk_unit_t *unit)
{
    const sk_unit_copy_t *in_redis = &unit->in_redis;
    if (!unit->holder.holds_unit)
        return in_redis->listed && !in_redis->free ? SK_UNIT_LEAKED : SK_UNIT_MISSING;
    if (!in_redis->taken || strcmp(in_redis->order.id, unit->holder.id) != 0)
        return SK_UNIT_MISSING;
    if (!is_same_buyer(&in_redis->order.buyer, &unit->holder.buyer))
        return SK_UNIT_DISPUTED;
    return is_whole(in_redis) && in_redis->order.version < unit->holder.version ? SK_UNIT_OUTDATED
                                                                                : SK_UNIT_MISSING;
}

sk_outcome_t sk_judge(const sk_stores_t *stores, apr_pool_t *pool, const sk_unit_t *unit,
                      sk_unit_finding_t *finding)
{
    *finding = SK_UNIT_UNRECORDED;
    if (sk_merge_is_newer(unit))
        return SK_OK;
    if (sk_merge_is_needed(unit))
        return judge_claim(stores->mysql, pool, unit, finding);
    *finding = sk_judge_agrees(unit) ? SK_UNIT_AGREES : judge_copy(unit);
    return SK_OK;
}

typedef struct {
    const char *name;
    int64_t *count;
} action_t;

static action_t action_for(const sk_unit_t *unit, sk_unit_finding_t finding,
                           sk_findings_t *findings)
{
    bool awaited_verdict = unit->in_redis.taken && unit->in_redis.order.state == SK_ORDER_QUEUED;
    if (finding == SK_UNIT_UNRECORDED || (finding == SK_UNIT_OUTDATED && awaited_verdict))
        return (action_t){ "completed", &findings->completed };
    if (finding == SK_UNIT_RELEASED || finding == SK_UNIT_LEAKED)
        return (action_t){ "refunded", &findings->refunded };
    if (finding == SK_UNIT_DISPUTED || finding == SK_UNIT_SECOND_IN_GROUP)
        return (action_t){ "conflict", &findings->conflicts };
    if (finding != SK_UNIT_AGREES && unit->holder.holds_unit)
        return (action_t){ "restored", &findings->restored };
    return (action_t){ 0 };
}

sk_outcome_t sk_judge_note(const sk_stores_t *stores, apr_pool_t *pool, int64_t event_id,
                           const sk_unit_t *unit, sk_unit_finding_t finding,
                           sk_findings_t *findings)
{
    action_t action = action_for(unit, finding, findings);
    if (!action.name || ++*action.count > ROWS_PER_ACTION_MAX)
        return SK_OK;
    const char *order_id = sk_merge_is_ours(&unit->in_redis.order) ? unit->in_redis.order.id : "";
    if (action.count == &findings->conflicts)
        sk_log(SK_LOG_WARNING,
               "Conflict in event %" PRId64 ": MySQL contradicts order %s, whose code was shown.",
               event_id, order_id);
    if (stores->read_only)
        return SK_OK;
    return sk_journal_note_repair(stores->mysql, pool, event_id, action.name, unit->code, order_id);
}
