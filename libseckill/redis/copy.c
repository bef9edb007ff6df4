#include "redis/copy.h"

#include "lua_scripts.h"
#include "redis/feed.h"
#include "redis/orders.h"

static sk_outcome_t read_copy(sk_cursor_t fields, sk_copy_t *copy)
{
    copy->event_id = sk_cursor_integer(&fields);
    const char *fault = sk_cursor_text(&fields);
    copy->fault = *fault ? fault : NULL;
    copy->generation = sk_cursor_integer(&fields);
    copy->version = sk_cursor_integer(&fields);
    copy->sequence = sk_cursor_integer(&fields);
    sk_feed_read_totals(sk_cursor_array(&fields), &copy->totals);
    copy->count = sk_cursor_integer(&fields);
    copy->listed = sk_cursor_integer(&fields);
    copy->locked = sk_cursor_integer(&fields);
    copy->pending_pause_ms = sk_cursor_integer(&fields);
    copy->pending_pause_by = sk_cursor_text(&fields);
    copy->entries_row = sk_cursor_integer(&fields);
    copy->entries_are_ranked = sk_cursor_integer(&fields);
    copy->rebuild.last_sequence = sk_cursor_integer(&fields);
    copy->rebuild.known_sequence = sk_cursor_integer(&fields);
    return sk_cursor_finish(&fields, "an event's status");
}

sk_outcome_t sk_copy_read_status(sk_redis_t *redis, apr_pool_t *pool, int64_t event_id,
                                 sk_copy_t *copy)
{
    sk_command_t *command = sk_command_script(pool, sk_lua_read_status);
    sk_command_add_integer(command, event_id);
    const redisReply *reply;
    SK_TRY(sk_redis_call(redis, command, &reply));
    sk_cursor_t reports = sk_cursor_over(reply);
    return read_copy(sk_cursor_array(&reports), copy);
}

sk_outcome_t sk_copy_read_all_statuses(sk_redis_t *redis, apr_pool_t *pool,
                                       apr_array_header_t **copies)
{
    const redisReply *reply;
    SK_TRY(sk_redis_call(redis, sk_command_script(pool, sk_lua_read_status), &reply));
    *copies = apr_array_make(pool, 16, sizeof(sk_copy_t));
    for (sk_cursor_t reports = sk_cursor_over(reply); sk_cursor_left(&reports);)
        SK_TRY(read_copy(sk_cursor_array(&reports), apr_array_push(*copies)));
    return SK_OK;
}

static sk_outcome_t act_on(sk_redis_t *redis, apr_pool_t *pool, const sk_copy_t *copy,
                           const char *script, const char *argument)
{
    sk_command_t *command = sk_command_script(pool, script);
    sk_command_add_integer(command, copy->event_id);
    sk_command_add_integer(command, copy->generation);
    sk_command_add(command, argument);
    return sk_redis_call(redis, command, NULL);
}

sk_outcome_t sk_copy_invalidate(sk_redis_t *redis, apr_pool_t *pool, const sk_copy_t *copy,
                                const char *fault)
{
    return act_on(redis, pool, copy, sk_lua_invalidate, fault);
}

sk_outcome_t sk_copy_release_unit(sk_redis_t *redis, apr_pool_t *pool, const sk_copy_t *copy,
                                  const char *code)
{
    return act_on(redis, pool, copy, sk_lua_release_unit, code);
}

sk_outcome_t sk_copy_pause(sk_redis_t *redis, apr_pool_t *pool, int64_t event_id,
                           const int64_t *if_version, const char *actor)
{
    sk_command_t *command = sk_command_script(pool, sk_lua_pause);
    sk_command_add_integer(command, event_id);
    sk_command_add_integer(command, if_version ? *if_version : -1);
    sk_command_add(command, actor);
    return sk_redis_call(redis, command, NULL);
}

static void add_ids(sk_command_t *command, const apr_array_header_t *ids)
{
    for (int i = 0; i < ids->nelts; i++)
        sk_command_add_integer(command, APR_ARRAY_IDX(ids, i, int64_t));
}

sk_outcome_t sk_copy_create_root(sk_redis_t *redis, apr_pool_t *pool, sk_new_root_t *new_root)
{
    char epoch[SK_TOKEN_SIZE];
    sk_random_tokens(&epoch, 1);
    sk_command_t *command = sk_command_script(pool, sk_lua_create_root);
    sk_command_add(command, epoch);
    const redisReply *reply;
    SK_TRY(sk_redis_call(redis, command, &reply));
    sk_cursor_t fields = sk_cursor_over(reply);
    *new_root = (sk_new_root_t){ .damage = "" };
    if (sk_cursor_left(&fields)) {
        new_root->epoch = sk_cursor_text(&fields);
        new_root->damage = sk_cursor_text(&fields);
    }
    return sk_cursor_finish(&fields, "a new root");
}

sk_outcome_t sk_copy_register_events(sk_redis_t *redis, apr_pool_t *pool, const char *epoch,
                                     const apr_array_header_t *event_ids,
                                     const apr_array_header_t *closed_ids)
{
    sk_command_t *command = sk_command_script(pool, sk_lua_register_events);
    sk_command_add(command, epoch);
    sk_command_add_integer(command, closed_ids->nelts);
    add_ids(command, closed_ids);
    add_ids(command, event_ids);
    return sk_redis_call(redis, command, NULL);
}

sk_command_t *sk_copy_step(const sk_lock_t *lock, apr_pool_t *pool, const char *script)
{
    sk_command_t *command = sk_command_script(pool, script);
    sk_command_add_integer(command, lock->event_id);
    sk_command_add(command, lock->token);
    return command;
}

sk_outcome_t sk_copy_lock(sk_redis_t *redis, apr_pool_t *pool, int64_t event_id, sk_lock_t *lock)
{
    *lock = (sk_lock_t){ .redis = redis, .event_id = event_id };
    sk_random_tokens(&lock->token, 1);
    return sk_redis_call(redis, sk_copy_step(lock, pool, sk_lua_lock), NULL);
}

void sk_copy_unlock(const sk_lock_t *lock, apr_pool_t *pool)
{
    /* If Redis is lost or full, another call would only replace the cause of the failure. The lock
     * then lapses by itself, which also keeps others from retrying at once. */
    if (!sk_redis_is_lost(lock->redis) && !sk_redis_is_full(lock->redis))
        sk_redis_call(lock->redis, sk_copy_step(lock, pool, sk_lua_unlock), NULL);
}

sk_outcome_t sk_copy_reset(const sk_lock_t *lock, apr_pool_t *pool, int64_t generation)
{
    sk_command_t *command = sk_copy_step(lock, pool, sk_lua_begin_rebuild);
    sk_command_add_integer(command, generation);
    return sk_redis_call(lock->redis, command, NULL);
}

sk_outcome_t sk_copy_resume(const sk_lock_t *lock, apr_pool_t *pool, int64_t generation,
                            sk_rebuild_t rebuild)
{
    sk_command_t *command = sk_copy_step(lock, pool, sk_lua_resume_rebuild);
    sk_command_add_integer(command, generation);
    sk_command_add_integer(command, rebuild.last_sequence);
    sk_command_add_integer(command, rebuild.known_sequence);
    return sk_redis_call(lock->redis, command, NULL);
}

sk_outcome_t sk_copy_write_terms(const sk_lock_t *lock, apr_pool_t *pool, const sk_event_t *event)
{
    sk_command_t *command = sk_copy_step(lock, pool, sk_lua_write_terms);
    sk_command_add(command, sk_event_encode(event, pool));
    return sk_redis_call(lock->redis, command, NULL);
}

static void add_unit(sk_command_t *command, const sk_unit_t *unit)
{
    const sk_order_t *order = &unit->holder;
    sk_command_add_integer(command, unit->score);
    sk_command_add(command, unit->code);
    sk_command_add(command, sk_order_fate(order));
    if (!order->holds_unit)
        return;
    sk_redis_add_order(command, SK_PART_WHOLE, order);
    sk_redis_add_fingerprint(command, &order->buyer, order->event_id);
}

sk_outcome_t sk_copy_write_page(const sk_lock_t *lock, apr_pool_t *pool, const sk_page_t *page)
{
    sk_command_t *command = sk_copy_step(lock, pool, sk_lua_write_units);
    sk_command_add_integer(command, page->after);
    sk_command_add_integer(command, page->until);
    sk_command_add_integer(command, page->withdrawn->nelts);
    for (int i = 0; i < page->withdrawn->nelts; i++)
        sk_command_add(command, APR_ARRAY_IDX(page->withdrawn, i, const char *));
    sk_redis_add_order_names(command, SK_PART_WHOLE);
    for (int i = 0; i < page->units->nelts; i++)
        add_unit(command, &APR_ARRAY_IDX(page->units, i, sk_unit_t));
    return sk_redis_call(lock->redis, command, NULL);
}

sk_outcome_t sk_copy_open(const sk_lock_t *lock, apr_pool_t *pool, int64_t version, bool rebuilt)
{
    sk_command_t *command = sk_copy_step(lock, pool, sk_lua_end_publish);
    sk_command_add_integer(command, version);
    sk_command_add_integer(command, rebuilt);
    return sk_redis_call(lock->redis, command, NULL);
}

sk_outcome_t sk_copy_forget(const sk_lock_t *lock, apr_pool_t *pool)
{
    return sk_redis_call(lock->redis, sk_copy_step(lock, pool, sk_lua_remove_unknown_event), NULL);
}

sk_outcome_t sk_copy_retire(const sk_lock_t *lock, apr_pool_t *pool, int64_t closing_version,
                            const apr_array_header_t *units)
{
    if (units && units->nelts == 0)
        return SK_OK;
    sk_command_t *command = sk_copy_step(lock, pool, sk_lua_remove_closed_event);
    sk_command_add_integer(command, closing_version);
    for (int i = 0; units && i < units->nelts; i++)
        sk_command_add(command, APR_ARRAY_IDX(units, i, sk_unit_t).code);
    return sk_redis_call(lock->redis, command, NULL);
}
