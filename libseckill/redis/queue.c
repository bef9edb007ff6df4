#include "redis/queue.h"

#include "model/entry.h"
#include "model/order_fields.h"
#include "redis/orders.h"
#include "system/log.h"

#include <apr_strings.h>
#include <string.h>

#define GROUP "recorders"
/* Takeover goes by an item's idle time, so all recorders can share one name. */
#define CONSUMER "recorder"
#define ITEMS_PER_READ "64"
#define PARCEL_FULL 500

static const char *const keys[] = { "sk:queue", "sk:entry-queue" };

sk_parcel_t sk_parcel_make(apr_pool_t *pool, int64_t event_id, int64_t generation)
{
    return (sk_parcel_t){ event_id,
                          generation,
                          apr_array_make(pool, 16, sizeof(const char *)),
                          apr_array_make(pool, 16, sizeof(sk_order_t)),
                          apr_array_make(pool, 1, sizeof(sk_entry_t)),
                          0 };
}

static sk_parcel_t *parcel_for(apr_array_header_t *parcels, int64_t event_id, int64_t generation)
{
    for (int i = 0; i < parcels->nelts; i++) {
        sk_parcel_t *parcel = &APR_ARRAY_IDX(parcels, i, sk_parcel_t);
        if (parcel->event_id == event_id && parcel->generation == generation &&
            parcel->orders->nelts + parcel->entries->nelts < PARCEL_FULL)
            return parcel;
    }
    sk_parcel_t *parcel = apr_array_push(parcels);
    *parcel = sk_parcel_make(parcels->pool, event_id, generation);
    return parcel;
}

/* "" if the item has no such field. */
static const char *value_named(sk_cursor_t fields, const char *name)
{
    while (sk_cursor_left(&fields)) {
        const char *found = sk_cursor_text(&fields), *value = sk_cursor_text(&fields);
        if (strcmp(found, name) == 0)
            return value;
    }
    return "";
}

/* A line has a claim's SK_FIELD_IN_LINE fields, with tabs between them. */
static bool read_claim(char *line, sk_order_t *claim)
{
    SK_FOR_EACH_ORDER_FIELD (field)
        if ((field->flags & SK_FIELD_IN_LINE) &&
            !(line && sk_order_field_set(claim, field, strsep(&line, "\t"))))
            return false;
    return line == NULL;
}

static bool read_claims(sk_cursor_t fields, sk_parcel_t *parcel)
{
    sk_order_t common = { .event_id = parcel->event_id,
                          .state = SK_ORDER_QUEUED,
                          .holds_unit = true,
                          .claimed_at_ms = apr_atoi64(value_named(fields, "at")),
                          .is_offer = apr_atoi64(value_named(fields, "offer")) };
    sk_redis_read_bill(value_named(fields, "bill"), &common.bill);
    for (char *lines = apr_pstrdup(parcel->orders->pool, value_named(fields, "claims")); lines;) {
        sk_order_t claim = common;
        if (!read_claim(strsep(&lines, "\n"), &claim))
            return false;
        APR_ARRAY_PUSH(parcel->orders, sk_order_t) = claim;
    }
    return true;
}

/* As queue_entries in parts/line.lua writes it. */
static bool read_entry(char *line, sk_entry_t *entry)
{
    const char *values[7];
    for (size_t i = 0; i < sizeof values / sizeof *values; i++)
        if (!(values[i] = strsep(&line, "\t")))
            return false;
    apr_cpystrn(entry->id, values[0], sizeof entry->id);
    apr_cpystrn(entry->buyer.key, values[1], sizeof entry->buyer.key);
    apr_cpystrn(entry->buyer.phone, values[2], sizeof entry->buyer.phone);
    apr_cpystrn(entry->buyer.owner, values[3], sizeof entry->buyer.owner);
    entry->version = apr_atoi64(values[5]);
    entry->arrival = apr_atoi64(values[6]);
    return strlen(values[0]) == SK_TOKEN_DIGITS && sk_entry_state_parse(values[4], &entry->state);
}

static bool read_entries(sk_cursor_t fields, sk_parcel_t *parcel)
{
    int64_t at_ms = apr_atoi64(value_named(fields, "at"));
    for (char *lines = apr_pstrdup(parcel->entries->pool, value_named(fields, "entries")); lines;) {
        sk_entry_t entry = { .event_id = parcel->event_id, .entered_at_ms = at_ms };
        if (!read_entry(strsep(&lines, "\n"), &entry))
            return false;
        APR_ARRAY_PUSH(parcel->entries, sk_entry_t) = entry;
    }
    return true;
}

/* A damaged item is settled like any other, or it would block the queue for ever. What it had stays
 * counted as queued, which causes a rebuild, and that finds its claims by their tr: hashes. */
static void read_item(sk_queue_t queue, sk_cursor_t item, apr_array_header_t *parcels)
{
    const char *id = sk_cursor_text(&item);
    sk_cursor_t fields = sk_cursor_array(&item);
    sk_parcel_t *parcel = parcel_for(parcels, apr_atoi64(value_named(fields, "event")),
                                     apr_atoi64(value_named(fields, "generation")));
    int64_t age_ms = apr_atoi64(value_named(fields, "age"));
    parcel->longest_queue_ms =
        age_ms > parcel->longest_queue_ms ? age_ms : parcel->longest_queue_ms;
    APR_ARRAY_PUSH(parcel->item_ids, const char *) = id;
    if (queue == SK_QUEUE_CLAIMS && !read_claims(fields, parcel))
        sk_log(SK_LOG_ERROR, "Entry %s of the order queue has a line that is no claim.", id);
    if (queue == SK_QUEUE_ENTRIES && !read_entries(fields, parcel))
        sk_log(SK_LOG_ERROR, "Item %s of the entries' queue has a line that is no entry.", id);
}

static apr_array_header_t *read_items(apr_pool_t *pool, sk_queue_t queue, sk_cursor_t items)
{
    apr_array_header_t *parcels = apr_array_make(pool, 2, sizeof(sk_parcel_t));
    while (sk_cursor_left(&items))
        read_item(queue, sk_cursor_array(&items), parcels);
    return parcels;
}

/* A Redis that is new, or was flushed, has no consumer group: make it, and ask again. */
static sk_outcome_t call_as_group(sk_redis_t *redis, sk_queue_t queue, sk_command_t *command,
                                  const redisReply **reply)
{
    sk_outcome_t outcome = sk_redis_call(redis, command, reply);
    if (!sk_redis_failed_with(redis, "NOGROUP") && !sk_redis_failed_with(redis, "UNBLOCKED"))
        return outcome;
    sk_command_t *create = sk_command_make(command->pool, "XGROUP", "CREATE", keys[queue], GROUP,
                                           "0", "MKSTREAM", NULL);
    outcome = sk_redis_call(redis, create, NULL);
    if (outcome != SK_OK && !sk_redis_failed_with(redis, "BUSYGROUP"))
        return outcome;
    return sk_redis_call(redis, command, reply);
}

sk_outcome_t sk_queue_take_new(sk_redis_t *redis, apr_pool_t *pool, sk_queue_t queue,
                               int64_t wait_ms, apr_array_header_t **parcels)
{
    sk_command_t *command =
        sk_command_make(pool, "XREADGROUP", "GROUP", GROUP, CONSUMER, "COUNT", ITEMS_PER_READ,
                        "BLOCK", apr_off_t_toa(pool, wait_ms), "STREAMS", keys[queue], ">", NULL);
    const redisReply *reply;
    SK_TRY(call_as_group(redis, queue, command, &reply));
    *parcels = read_items(pool, queue, sk_cursor_over_stream(reply));
    return SK_OK;
}

sk_outcome_t sk_queue_take_over(sk_redis_t *redis, apr_pool_t *pool, sk_queue_t queue,
                                int64_t idle_ms, apr_array_header_t **parcels)
{
    sk_command_t *command =
        sk_command_make(pool, "XAUTOCLAIM", keys[queue], GROUP, CONSUMER,
                        apr_off_t_toa(pool, idle_ms), "0", "COUNT", ITEMS_PER_READ, NULL);
    const redisReply *reply;
    SK_TRY(call_as_group(redis, queue, command, &reply));
    sk_cursor_t parts = sk_cursor_over(reply);
    sk_cursor_text(&parts); /* where a further call would go on */
    *parcels = read_items(pool, queue, sk_cursor_array(&parts));
    return SK_OK;
}

sk_outcome_t sk_queue_peek(sk_redis_t *redis, apr_pool_t *pool, sk_queue_t queue,
                           char from[SK_STREAM_ID_SIZE], int64_t until_ms,
                           apr_array_header_t **parcels)
{
    sk_command_t *command =
        sk_command_make(pool, "XRANGE", keys[queue], from, apr_off_t_toa(pool, until_ms), "COUNT",
                        ITEMS_PER_READ, NULL);
    const redisReply *reply;
    SK_TRY(sk_redis_call(redis, command, &reply));
    *parcels = read_items(pool, queue, sk_cursor_over(reply));
    if (reply->elements > 0) {
        sk_cursor_t last = sk_cursor_over(reply->element[reply->elements - 1]);
        snprintf(from, SK_STREAM_ID_SIZE, "(%s", sk_cursor_text(&last));
    }
    return SK_OK;
}

sk_outcome_t sk_queue_newest_ms(sk_redis_t *redis, apr_pool_t *pool, sk_queue_t queue,
                                int64_t *at_ms)
{
    const redisReply *reply;
    SK_TRY(sk_redis_call(
        redis, sk_command_make(pool, "XREVRANGE", keys[queue], "+", "-", "COUNT", "1", NULL),
        &reply));
    *at_ms = 0;
    if (reply->elements > 0) {
        sk_cursor_t newest = sk_cursor_over(reply->element[0]);
        *at_ms = apr_atoi64(sk_cursor_text(&newest));
    }
    return SK_OK;
}
