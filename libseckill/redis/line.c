#include "redis/line.h"

#include "lua_scripts.h"

#include <apr_strings.h>
#include <string.h>
#include <sys/param.h>

static const sk_entry_t no_entry;

static sk_command_t *script_for(apr_pool_t *pool, const char *script, int64_t event_id)
{
    sk_command_t *command = sk_command_script(pool, script);
    sk_command_add_integer(command, event_id);
    return command;
}

static sk_command_t *compose(apr_pool_t *pool, const sk_entrants_t *entrants)
{
    bool changes = entrants->action != SK_LINE_FIND;
    sk_command_t *command = sk_command_script(pool, changes ? sk_lua_enter : sk_lua_find_entries);
    sk_last_verdict_add(command, entrants->last_verdict);
    sk_command_add_integer(command, entrants->event_id);
    sk_claims_add_seen(command, &entrants->seen);
    char(*ids)[SK_TOKEN_SIZE] = apr_palloc(pool, entrants->count * sizeof *ids);
    if (changes) {
        sk_random_tokens(ids, entrants->count);
        sk_command_add(command, entrants->action == SK_LINE_ENTER ? "enter" : "leave");
    }
    for (size_t i = 0; i < entrants->count; i++) {
        const sk_buyer_t *buyer = &entrants->entries[i]->buyer;
        sk_command_add(command, buyer->key);
        if (!changes)
            continue;
        sk_command_add(command, ids[i]);
        sk_command_add(command, buyer->owner);
        sk_command_add(command, buyer->phone);
    }
    return command;
}

static sk_outcome_t read_entry(const redisReply *answer, int64_t event_id, sk_entry_t *entry)
{
    *entry = (sk_entry_t){ .event_id = event_id, .buyer = entry->buyer };
    if (answer->type != REDIS_REPLY_ARRAY)
        return SK_OK;
    sk_cursor_t fields = sk_cursor_over(answer);
    apr_cpystrn(entry->id, sk_cursor_text(&fields), sizeof entry->id);
    if (!sk_entry_state_parse(sk_cursor_text(&fields), &entry->state))
        return sk_fail(SK_UNAVAILABLE, "Redis's copy of entry %s is damaged.", entry->id);
    entry->version = sk_cursor_integer(&fields);
    entry->is_queued = sk_cursor_integer(&fields);
    apr_cpystrn(entry->buyer.owner, sk_cursor_text(&fields), sizeof entry->buyer.owner);
    entry->place = sk_cursor_integer(&fields);
    return sk_cursor_finish(&fields, "an entry");
}

sk_outcome_t sk_line_ask(sk_redis_t *redis, apr_pool_t *pool, sk_entrants_t *entrants,
                         sk_claims_result_t *result)
{
    const redisReply *reply;
    redisReply **answers;
    SK_TRY(sk_redis_call(redis, compose(pool, entrants), &reply));
    SK_TRY(sk_claims_read_result(reply, entrants->count, result, &answers));
    for (size_t i = 0; i < entrants->count; i++) {
        entrants->refusals[i] = sk_claims_own_refusal(answers[i]);
        SK_TRY(read_entry(answers[i], entrants->event_id, entrants->entries[i]));
    }
    return SK_OK;
}

/* As copy_entries in parts/line.lua takes it. */
static void add_entry(sk_command_t *command, const sk_entry_t *asked, const sk_entry_t *stored,
                      const char *seed)
{
    char *position = apr_palloc(command->pool, SK_POSITION_SIZE);
    sk_entry_position(stored, seed, position);
    sk_command_add(command, asked->buyer.key);
    sk_command_add_integer(command, asked->version);
    sk_command_add(command, stored->id);
    sk_command_add(command, sk_entry_state_name(stored->state));
    sk_command_add_integer(command, stored->version);
    sk_command_add(command, position);
    sk_command_add(command, stored->buyer.owner);
    sk_command_add(command, stored->buyer.phone);
}

static void add_announcement(sk_command_t *command, const apr_array_header_t *verdicts)
{
    char *announcement = apr_palloc(command->pool, (size_t)verdicts->nelts * SK_VERDICT_SIZE + 1);
    size_t size = 0;
    for (int i = 0; i < verdicts->nelts; i++) {
        const sk_entry_verdict_t *verdict = &APR_ARRAY_IDX(verdicts, i, sk_entry_verdict_t);
        if (!verdict->queued)
            continue;
        memcpy(announcement + size, verdict->queued->id, SK_TOKEN_DIGITS);
        announcement[size + SK_TOKEN_DIGITS] = (char)verdict->verdict;
        size += SK_VERDICT_SIZE;
    }
    sk_command_add_bytes(command, announcement, size);
}

sk_outcome_t sk_line_settle(sk_redis_t *redis, apr_pool_t *pool, const sk_parcel_t *parcel,
                            const apr_array_header_t *verdicts, const char *seed)
{
    sk_command_t *command = script_for(pool, sk_lua_settle_entries, parcel->event_id);
    sk_command_add_integer(command, parcel->generation);
    add_announcement(command, verdicts);
    sk_command_add_integer(command, parcel->item_ids->nelts);
    for (int i = 0; i < parcel->item_ids->nelts; i++)
        sk_command_add(command, APR_ARRAY_IDX(parcel->item_ids, i, const char *));
    for (int i = 0; i < verdicts->nelts; i++) {
        const sk_entry_verdict_t *verdict = &APR_ARRAY_IDX(verdicts, i, sk_entry_verdict_t);
        const sk_entry_t *stored = verdict->stored ? verdict->stored : &no_entry;
        add_entry(command, verdict->queued ? verdict->queued : stored, stored, seed);
    }
    return sk_redis_call(redis, command, NULL);
}

sk_outcome_t sk_line_write_page(const sk_lock_t *lock, apr_pool_t *pool,
                                const apr_array_header_t *entries, int64_t last_row,
                                const char *seed)
{
    const sk_entry_t *first = (const sk_entry_t *)entries->elts, *end = first + entries->nelts;
    int64_t last_arrival = 0;
    for (const sk_entry_t *entry = first; entry < end; entry++)
        last_arrival = MAX(last_arrival, entry->arrival);
    sk_command_t *command = sk_copy_step(lock, pool, sk_lua_write_entries);
    sk_command_add_integer(command, last_row);
    sk_command_add_integer(command, *seed != '\0');
    sk_command_add_integer(command, last_arrival);
    for (const sk_entry_t *entry = first; entry < end; entry++)
        add_entry(command, entry, entry, seed);
    return sk_redis_call(lock->redis, command, NULL);
}

sk_outcome_t sk_line_compare(sk_redis_t *redis, apr_pool_t *pool, const sk_copy_t *copy,
                             bool is_in_group, const apr_array_header_t *entries, const char *seed,
                             apr_array_header_t **differences)
{
    sk_command_t *command = script_for(pool, sk_lua_compare_entries, copy->event_id);
    sk_command_add_integer(command, copy->generation);
    sk_command_add_integer(command, is_in_group);
    for (int i = 0; i < entries->nelts; i++) {
        const sk_entry_t *entry = &APR_ARRAY_IDX(entries, i, sk_entry_t);
        add_entry(command, entry, entry, seed);
    }
    const redisReply *reply;
    SK_TRY(sk_redis_call(redis, command, &reply));
    sk_cursor_t texts = sk_cursor_over(reply);
    *differences = apr_array_make(pool, entries->nelts, sizeof(const char *));
    for (int i = 0; i < entries->nelts; i++)
        APR_ARRAY_PUSH(*differences, const char *) = sk_cursor_text(&texts);
    return sk_cursor_finish(&texts, "a comparison of entries");
}

sk_outcome_t sk_line_read_head(sk_redis_t *redis, apr_pool_t *pool, int64_t event_id,
                               sk_head_kind_t kind, int most, sk_head_t *head)
{
    sk_command_t *command = script_for(pool, sk_lua_read_head, event_id);
    sk_command_add(command, kind == SK_HEAD_DUE ? "due" : "lost");
    sk_command_add_integer(command, most);
    const redisReply *reply;
    SK_TRY(sk_redis_call(redis, command, &reply));
    sk_cursor_t fields = sk_cursor_over(reply);
    head->generation = sk_cursor_integer(&fields);
    head->exists = sk_cursor_integer(&fields);
    head->buyers = apr_array_make(pool, 16, sizeof(sk_buyer_t));
    for (sk_cursor_t rows = sk_cursor_array(&fields); sk_cursor_left(&rows);) {
        sk_cursor_t row = sk_cursor_array(&rows);
        sk_buyer_t *buyer = apr_array_push(head->buyers);
        apr_cpystrn(buyer->key, sk_cursor_text(&row), sizeof buyer->key);
        apr_cpystrn(buyer->owner, sk_cursor_text(&row), sizeof buyer->owner);
        apr_cpystrn(buyer->phone, sk_cursor_text(&row), sizeof buyer->phone);
    }
    return sk_cursor_finish(&fields, "the head of a line");
}

sk_outcome_t sk_line_read_on(sk_redis_t *redis, apr_pool_t *pool, int64_t event_id, int64_t most,
                             sk_line_bookmark_t *bookmark, apr_array_header_t **keys)
{
    sk_command_t *command = script_for(pool, sk_lua_read_line, event_id);
    sk_command_add(command, bookmark->position);
    sk_command_add_integer(command, bookmark->seen);
    sk_command_add_integer(command, most);
    const redisReply *reply;
    SK_TRY(sk_redis_call(redis, command, &reply));
    sk_cursor_t fields = sk_cursor_over(reply);
    *keys = apr_array_make(pool, (int)most, sizeof(const char *));
    for (sk_cursor_t buyers = sk_cursor_array(&fields); sk_cursor_left(&buyers);)
        APR_ARRAY_PUSH(*keys, const char *) = sk_cursor_text(&buyers);
    apr_cpystrn(bookmark->position, sk_cursor_text(&fields), sizeof bookmark->position);
    bookmark->seen = sk_cursor_integer(&fields);
    return sk_cursor_finish(&fields, "a stretch of a line");
}

sk_outcome_t sk_line_close_lot(sk_redis_t *redis, apr_pool_t *pool, const sk_terms_t *terms,
                               int64_t *generation)
{
    sk_command_t *command = script_for(pool, sk_lua_close_lot, terms->id);
    sk_command_add_integer(command, terms->draw_on_ms);
    const redisReply *reply;
    SK_TRY(sk_redis_call(redis, command, &reply));
    *generation = reply->integer;
    return SK_OK;
}

sk_outcome_t sk_line_note_stage(sk_redis_t *redis, apr_pool_t *pool, int64_t event_id,
                                int64_t generation, sk_draw_stage_t stage)
{
    sk_command_t *command = script_for(pool, sk_lua_advance_draw, event_id);
    sk_command_add_integer(command, generation);
    sk_command_add_integer(command, stage);
    return sk_redis_call(redis, command, NULL);
}
