#include "redis/feed.h"

#include "lua_scripts.h"
#include "system/clock.h"

#include <stdlib.h>

_Static_assert(offsetof(sk_stamp_t, event_id) == 0, "stamps are sorted as ids");

static apr_array_header_t *read_stamps(apr_pool_t *pool, sk_cursor_t pairs)
{
    apr_array_header_t *stamps = apr_array_make(pool, 16, sizeof(sk_stamp_t));
    while (sk_cursor_left(&pairs)) {
        sk_cursor_t pair = sk_cursor_array(&pairs);
        sk_stamp_t *stamp = apr_array_push(stamps);
        stamp->event_id = sk_cursor_integer(&pair);
        stamp->stamp = sk_cursor_integer(&pair);
    }
    qsort(stamps->elts, (size_t)stamps->nelts, sizeof(sk_stamp_t), sk_event_compare_ids);
    return stamps;
}

static apr_array_header_t *read_ids(apr_pool_t *pool, sk_cursor_t members)
{
    if (members.array->type != REDIS_REPLY_ARRAY)
        return NULL;
    apr_array_header_t *ids = apr_array_make(pool, 16, sizeof(int64_t));
    while (sk_cursor_left(&members))
        APR_ARRAY_PUSH(ids, int64_t) = sk_cursor_integer(&members);
    return ids;
}

static apr_array_header_t *read_seals(apr_pool_t *pool, sk_cursor_t rows)
{
    apr_array_header_t *seals = apr_array_make(pool, 1, sizeof(sk_seal_t));
    while (sk_cursor_left(&rows)) {
        sk_cursor_t row = sk_cursor_array(&rows);
        sk_seal_t *seal = apr_array_push(seals);
        seal->event_id = sk_cursor_integer(&row);
        seal->end.generation = sk_cursor_integer(&row);
        seal->end.size = sk_cursor_integer(&row);
    }
    return seals;
}

sk_outcome_t sk_feed_heartbeat(sk_redis_t *redis, apr_pool_t *pool, const sk_heartbeat_t *beat,
                               sk_pulse_t *pulse)
{
    sk_command_t *command = sk_command_script(pool, sk_lua_heartbeat);
    sk_last_verdict_add(command, beat->last_verdict);
    sk_command_add(command, beat->node_name);
    sk_command_add_integer(command, beat->known_us);
    if (beat->current_event_id == SK_CURRENT_EVENT_UNKNOWN)
        sk_command_add(command, "");
    else
        sk_command_add_integer(command, beat->current_event_id);
    sk_command_add_integer(command, beat->closed_count);
    const redisReply *reply;
    SK_TRY(sk_redis_call(redis, command, &reply));
    sk_cursor_t fields = sk_cursor_over(reply);
    pulse->now_us = sk_cursor_integer(&fields);
    pulse->verified = !*sk_cursor_text(&fields);
    if (!pulse->verified) {
        pulse->queue_age_ms = pulse->entry_queue_age_ms = 0;
        pulse->stamps = apr_array_make(pool, 1, sizeof(sk_stamp_t));
        pulse->closed_ids = pulse->seals = NULL;
        return sk_cursor_finish(&fields, "a damaged root");
    }
    pulse->queue_age_ms = sk_cursor_integer(&fields);
    pulse->stamps = read_stamps(pool, sk_cursor_array(&fields));
    pulse->closed_ids = read_ids(pool, sk_cursor_array(&fields));
    pulse->seals = read_seals(pool, sk_cursor_array(&fields));
    pulse->entry_queue_age_ms = sk_cursor_integer(&fields);
    return sk_cursor_finish(&fields, "a heartbeat");
}

void sk_feed_read_totals(sk_cursor_t fields, sk_totals_t *totals)
{
    totals->stock = sk_cursor_integer(&fields);
    totals->free = sk_cursor_integer(&fields);
    totals->queued = sk_cursor_integer(&fields);
    totals->voided = sk_cursor_integer(&fields);
    totals->line.stage = sk_cursor_integer(&fields);
    totals->line.entries = sk_cursor_integer(&fields);
    totals->line.waiting = sk_cursor_integer(&fields);
    totals->line.queued = sk_cursor_integer(&fields);
    totals->line.changes = sk_cursor_integer(&fields);
    totals->sold = totals->stock - totals->free - totals->queued - totals->voided;
}

static sk_outcome_t read_event_changes(sk_cursor_t fields, sk_changes_t *event)
{
    event->terms_json = sk_cursor_text(&fields);
    event->ready = sk_cursor_left(&fields) > 0;
    if (!event->ready)
        return SK_OK;
    event->stamp = sk_cursor_integer(&fields);
    event->log.generation = sk_cursor_integer(&fields);
    event->mark = sk_outcome_named(sk_cursor_text(&fields));
    event->has_pending_pause = sk_cursor_integer(&fields) != 0;
    sk_feed_read_totals(sk_cursor_array(&fields), &event->totals);
    int64_t log_size = sk_cursor_integer(&fields);
    int64_t offset = sk_cursor_integer(&fields);
    size_t size;
    event->fingerprints = sk_cursor_bytes(&fields, &size);
    event->fingerprint_count = size / sizeof(uint64_t);
    event->log.size = offset + (int64_t)size;
    event->log.line_changes = event->totals.line.changes;
    event->caught_up = event->log.size == log_size;
    return sk_cursor_finish(&fields, "an event's changes");
}

sk_outcome_t sk_feed_read_changes(sk_redis_t *redis, apr_pool_t *pool, sk_changes_t *events,
                                  size_t count)
{
    if (count == 0)
        return SK_OK;
    sk_command_t *command = sk_command_script(pool, sk_lua_read_changes);
    for (size_t i = 0; i < count; i++) {
        sk_command_add_integer(command, events[i].event_id);
        sk_command_add_integer(command, events[i].stamp);
        sk_claims_add_seen(command, &events[i].log);
        sk_command_add_integer(command, events[i].knows_terms);
    }
    const redisReply *reply;
    SK_TRY(sk_redis_call(redis, command, &reply));
    sk_cursor_t reports = sk_cursor_over(reply);
    for (size_t i = 0; i < count; i++)
        SK_TRY(read_event_changes(sk_cursor_array(&reports), &events[i]));
    return sk_cursor_finish(&reports, "the list of changes");
}

sk_outcome_t sk_feed_check_room(sk_redis_t *redis, apr_pool_t *pool)
{
    return sk_redis_call(redis, sk_command_script(pool, sk_lua_has_room), NULL);
}

static sk_outcome_t read_seen(sk_redis_t *redis, apr_pool_t *pool, int64_t *now_us,
                              int64_t *seen_us)
{
    const redisReply *reply;
    SK_TRY(sk_redis_call(redis, sk_command_script(pool, sk_lua_read_horizon), &reply));
    sk_cursor_t fields = sk_cursor_over(reply);
    *now_us = sk_cursor_integer(&fields);
    *seen_us = sk_cursor_integer(&fields);
    return sk_cursor_finish(&fields, "the time");
}

sk_outcome_t sk_feed_time(sk_redis_t *redis, apr_pool_t *pool, int64_t *now_ms)
{
    int64_t now_us, seen_us;
    SK_TRY(read_seen(redis, pool, &now_us, &seen_us));
    *now_ms = now_us / 1000;
    return SK_OK;
}

sk_outcome_t sk_feed_await_nodes(sk_redis_t *redis, apr_pool_t *pool)
{
    int64_t changed_us, now_us, seen_us;
    SK_TRY(read_seen(redis, pool, &changed_us, &seen_us));
    int64_t deadline_ms = sk_clock_steady_ms() + SK_MARK_LIFETIME_MS;
    while (seen_us < changed_us && sk_clock_steady_ms() <= deadline_ms) {
        sk_clock_sleep_ms(10);
        SK_TRY(read_seen(redis, pool, &now_us, &seen_us));
    }
    return SK_OK;
}
