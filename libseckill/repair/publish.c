#include "repair/publish.h"

#include "repair/pages.h"
#include "mysql/audit.h"
#include "mysql/events.h"
#include "mysql/journal.h"
#include "system/clock.h"
#include "system/log.h"
#include "system/pool.h"

#include <apr_strings.h>
#include <inttypes.h>
#include <limits.h>

#define TURN_WAIT_MAX_MS 120000 /* a rebuild of the largest event, with room to spare */
#define TURN_POLL_MS 25

sk_outcome_t sk_publish_root(const sk_stores_t *stores, apr_pool_t *pool)
{
    sk_new_root_t new_root;
    SK_TRY(sk_copy_create_root(stores->redis, pool, &new_root));
    if (!new_root.epoch)
        return SK_OK;
    apr_array_header_t *editions;
    SK_TRY(sk_events_editions(stores->mysql, pool, &editions));
    if (*new_root.damage && editions->nelts > 0)
        sk_log(SK_LOG_WARNING, "Resync of all events from MySQL: %s.", new_root.damage);
    /* Read second, so that an event that closes meanwhile is in at least one list. */
    apr_array_header_t *closed_ids;
    SK_TRY(sk_events_closed_ids(stores->mysql, pool, INT_MAX, &closed_ids));
    return sk_copy_register_events(stores->redis, pool, new_root.epoch,
                                   sk_editions_ids(pool, editions), closed_ids);
}

static sk_outcome_t copy_event(const sk_pager_t *pager, apr_pool_t *pool, const sk_event_t *event,
                               int64_t after)
{
    SK_TRY(sk_copy_write_terms(pager->lock, pool, event));
    SK_TRY(sk_pages_copy(pager, pool, after, event->terms.last_sequence));
    return sk_copy_open(pager->lock, pool, event->terms.version, pager->rebuilding);
}

/* The event stops before the fence is raised. The other way round, Redis would go on granting
 * claims that MySQL no longer accepts. */
static sk_outcome_t rebuild(sk_pager_t *pager, apr_pool_t *pool, const sk_event_t *event,
                            int64_t old_fence)
{
    /* After a failover, this connection may still lead to the old primary. A rebuild there would
     * raise the fence, and shut out the claims made on the new one. Reconnecting asks Sentinel. */
    sk_redis_disconnect(pager->stores->redis);
    pager->rebuilding = true;
    pager->generation = sk_random_id();
    SK_TRY(sk_copy_reset(pager->lock, pool, pager->generation));
    SK_TRY(sk_fence_replace(pager->stores->mysql, pool, event->terms.id, old_fence,
                            pager->generation));
    return copy_event(pager, pool, event, 0);
}

const char *sk_publish_find_fault(const sk_copy_t *copy, const sk_terms_t *terms, int64_t fence)
{
    if (copy->fault)
        return copy->fault;
    if (copy->generation != fence || copy->version > terms->version)
        return "one of the stores has gone back in time";
    if (copy->version == terms->version && copy->totals.stock != terms->stock)
        return "its stock is not MySQL's";
    return NULL;
}

typedef struct {
    sk_mysql_t *mysql;
    apr_pool_t *pool;
    const sk_copy_t *copy;
    sk_event_t *event;
} pausing_t;

/* Redis drops a pending pause when it is given settings that say "paused". It is given settings
 * only with a new version, so one is saved even if MySQL had the event paused already. */
static sk_outcome_t store_pause(void *baton)
{
    const pausing_t *pausing = baton;
    SK_TRY(sk_events_lock(pausing->mysql, pausing->pool, pausing->copy->event_id, pausing->event));
    sk_audit_entry_t entry = { pausing->copy->pending_pause_ms, pausing->copy->pending_pause_by,
                               "pause", pausing->copy->event_id, NULL };
    if (!pausing->event->terms.paused)
        SK_TRY(sk_audit_note(pausing->mysql, pausing->pool, &entry));
    pausing->event->terms.paused = true;
    return sk_events_save(pausing->mysql, pausing->pool, pausing->event);
}

/* An event's first publication is a rebuild too, but repairs nothing. If it is cut short, as when
 * Apache stops or the crew moves to another child, it leaves a fence in MySQL and a copy with a
 * generation and no version. A repair of lost keys that is cut short leaves the same, but has
 * noted itself in the journal first. */
static sk_outcome_t was_ever_open(sk_mysql_t *mysql, apr_pool_t *pool, const sk_copy_t *copy,
                                  int64_t fence, bool *was_open)
{
    *was_open = fence != 0;
    bool is_unfinished = copy->generation != 0 && copy->version == 0;
    if (*was_open && is_unfinished)
        return sk_journal_has_rebuild(mysql, pool, copy->event_id, was_open);
    return SK_OK;
}

static sk_outcome_t publish_locked(const sk_stores_t *stores, apr_pool_t *pool,
                                   const sk_lock_t *lock, sk_findings_t *findings)
{
    sk_event_t event;
    sk_outcome_t outcome = sk_events_load(stores->mysql, pool, lock->event_id, &event);
    if (outcome != SK_OK)
        return outcome == SK_NO_EVENT ? sk_copy_forget(lock, pool) : outcome;
    if (event.terms.closed)
        return sk_pages_retire(stores, pool, lock, event.terms.last_sequence);
    sk_copy_t copy;
    int64_t fence;
    SK_TRY(sk_copy_read_status(stores->redis, pool, lock->event_id, &copy));
    if (copy.pending_pause_ms)
        SK_TRY(sk_mysql_transact(stores->mysql, store_pause,
                                 &(pausing_t){ stores->mysql, pool, &copy, &event }));
    SK_TRY(sk_fence_lock_shared(stores->mysql, pool, lock->event_id, &fence));

    sk_pager_t pager = { stores, lock, copy.generation, false, copy.sequence, NULL };
    const char *fault = sk_publish_find_fault(&copy, &event.terms, fence);
    if (!fault && copy.version == event.terms.version)
        return SK_OK;
    if (!fault)
        return copy_event(&pager, pool, &event, copy.sequence);
    bool is_repair;
    SK_TRY(was_ever_open(stores->mysql, pool, &copy, fence, &is_repair));
    if (is_repair) {
        sk_log(SK_LOG_WARNING, "Resync of event %" PRId64 ": %s.", lock->event_id, fault);
        apr_cpystrn(findings->rebuilt, fault, sizeof findings->rebuilt);
        SK_TRY(sk_journal_note_repair(stores->mysql, pool, lock->event_id, "rebuilt", "", fault));
        pager.findings = findings;
    }
    return rebuild(&pager, pool, &event, fence);
}

sk_outcome_t sk_publish_try(const sk_stores_t *stores, apr_pool_t *pool, int64_t event_id,
                            sk_findings_t *findings)
{
    sk_lock_t lock;
    SK_TRY(sk_publish_root(stores, pool));
    SK_TRY(sk_copy_lock(stores->redis, pool, event_id, &lock));
    sk_outcome_t outcome = publish_locked(stores, pool, &lock, findings);
    sk_copy_unlock(&lock, pool);
    return outcome;
}

sk_outcome_t sk_publish(const sk_stores_t *stores, apr_pool_t *pool, int64_t event_id,
                        sk_findings_t *findings)
{
    int64_t deadline_ms = sk_clock_steady_ms() + TURN_WAIT_MAX_MS;
    for (apr_pool_t *scratch = sk_pool_make(pool);; apr_pool_clear(scratch)) {
        sk_outcome_t outcome = sk_publish_try(stores, scratch, event_id, findings);
        if (outcome != SK_BUSY || sk_clock_steady_ms() > deadline_ms)
            return outcome;
        SK_TRY(sk_stores_report_progress(stores, event_id, 0, 0));
        sk_clock_sleep_ms(TURN_POLL_MS);
        SK_TRY(sk_mysql_ping(stores->mysql)); /* or the server drops the idle session */
    }
}
