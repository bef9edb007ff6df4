#include "redis/queue.h"

#include "model/order_fields.h"
#include "redis/orders.h"
#include "system/log.h"

#include <apr_strings.h>
#include <string.h>

#define QUEUE "sk:queue"
#define GROUP "recorders"
/* Takeover goes by an entry's idle time, so all recorders can share one name. */
#define CONSUMER "recorder"
#define ENTRIES_PER_READ "64"
#define PARCEL_FULL 500

sk_parcel_t sk_parcel_make(apr_pool_t *pool, int64_t event_id, int64_t generation)
{
    return (sk_parcel_t){ event_id, generation, apr_array_make(pool, 16, sizeof(const char *)),
                          apr_array_make(pool, 16, sizeof(sk_order_t)), 0 };
}

static sk_parcel_t *parcel_for(apr_array_header_t *parcels, int64_t event_id, int64_t generation)
{
    for (int i = 0; i < parcels->nelts; i++) {
        sk_parcel_t *parcel = &APR_ARRAY_IDX(parcels, i, sk_parcel_t);
        if (parcel->event_id == event_id && parcel->generation == generation &&
            parcel->orders->nelts < PARCEL_FULL)
            return parcel;
    }
    sk_parcel_t *parcel = apr_array_push(parcels);
    *parcel = sk_parcel_make(parcels->pool, event_id, generation);
    return parcel;
}

/* A line has a claim's SK_FIELD_IN_LINE fields, with tabs between them. */
static bool read_line(char *line, sk_order_t *claim)
{
    SK_FOR_EACH_ORDER_FIELD (field)
        if ((field->flags & SK_FIELD_IN_LINE) &&
            !(line && sk_order_field_set(claim, field, strsep(&line, "\t"))))
            return false;
    return line == NULL;
}

static bool read_lines(char *lines, const sk_order_t *common, apr_array_header_t *orders)
{
    while (lines) {
        sk_order_t *claim = apr_array_push(orders);
        *claim = *common;
        if (!read_line(strsep(&lines, "\n"), claim)) {
            apr_array_pop(orders);
            return false;
        }
    }
    return true;
}

/* "" if the entry has no such field. */
static const char *value_named(sk_cursor_t fields, const char *name)
{
    while (sk_cursor_left(&fields)) {
        const char *found = sk_cursor_text(&fields), *value = sk_cursor_text(&fields);
        if (strcmp(found, name) == 0)
            return value;
    }
    return "";
}

/* A damaged entry is settled like any other, or it would block the queue for ever. Its claims are
 * not lost: they stay counted as queued, and the rebuild that this causes finds their tr: hashes.
 */
static void read_entry(sk_cursor_t entry, apr_array_header_t *parcels)
{
    const char *id = sk_cursor_text(&entry);
    sk_cursor_t fields = sk_cursor_array(&entry);
    sk_order_t common = { .event_id = apr_atoi64(value_named(fields, "event")),
                          .state = SK_ORDER_QUEUED,
                          .holds_unit = true,
                          .claimed_at_ms = apr_atoi64(value_named(fields, "at")) };
    sk_redis_read_bill(value_named(fields, "bill"), &common.bill);

    sk_parcel_t *parcel =
        parcel_for(parcels, common.event_id, apr_atoi64(value_named(fields, "generation")));
    int64_t age_ms = apr_atoi64(value_named(fields, "age"));
    parcel->longest_queue_ms =
        age_ms > parcel->longest_queue_ms ? age_ms : parcel->longest_queue_ms;
    APR_ARRAY_PUSH(parcel->entry_ids, const char *) = id;
    char *lines = apr_pstrdup(parcels->pool, value_named(fields, "claims"));
    if (!read_lines(lines, &common, parcel->orders))
        sk_log(SK_LOG_ERROR, "Entry %s of the order queue has a line that is no claim.", id);
}

static apr_array_header_t *read_entries(apr_pool_t *pool, sk_cursor_t entries)
{
    apr_array_header_t *parcels = apr_array_make(pool, 2, sizeof(sk_parcel_t));
    while (sk_cursor_left(&entries))
        read_entry(sk_cursor_array(&entries), parcels);
    return parcels;
}

/* A Redis that is new, or was flushed, has no consumer group: make it, and ask again. */
static sk_outcome_t call_as_group(sk_redis_t *redis, sk_command_t *command,
                                  const redisReply **reply)
{
    sk_outcome_t outcome = sk_redis_call(redis, command, reply);
    if (!sk_redis_failed_with(redis, "NOGROUP") && !sk_redis_failed_with(redis, "UNBLOCKED"))
        return outcome;
    sk_command_t *create =
        sk_command_make(command->pool, "XGROUP", "CREATE", QUEUE, GROUP, "0", "MKSTREAM", NULL);
    outcome = sk_redis_call(redis, create, NULL);
    if (outcome != SK_OK && !sk_redis_failed_with(redis, "BUSYGROUP"))
        return outcome;
    return sk_redis_call(redis, command, reply);
}

sk_outcome_t sk_queue_take_new(sk_redis_t *redis, apr_pool_t *pool, int64_t wait_ms,
                               apr_array_header_t **parcels)
{
    sk_command_t *command =
        sk_command_make(pool, "XREADGROUP", "GROUP", GROUP, CONSUMER, "COUNT", ENTRIES_PER_READ,
                        "BLOCK", apr_off_t_toa(pool, wait_ms), "STREAMS", QUEUE, ">", NULL);
    const redisReply *reply;
    SK_TRY(call_as_group(redis, command, &reply));
    *parcels = read_entries(pool, sk_cursor_over_stream(reply));
    return SK_OK;
}

sk_outcome_t sk_queue_take_over(sk_redis_t *redis, apr_pool_t *pool, int64_t idle_ms,
                                apr_array_header_t **parcels)
{
    sk_command_t *command =
        sk_command_make(pool, "XAUTOCLAIM", QUEUE, GROUP, CONSUMER, apr_off_t_toa(pool, idle_ms),
                        "0", "COUNT", ENTRIES_PER_READ, NULL);
    const redisReply *reply;
    SK_TRY(call_as_group(redis, command, &reply));
    sk_cursor_t parts = sk_cursor_over(reply);
    sk_cursor_text(&parts); /* where a further call would go on */
    *parcels = read_entries(pool, sk_cursor_array(&parts));
    return SK_OK;
}

sk_outcome_t sk_queue_peek(sk_redis_t *redis, apr_pool_t *pool, char from[SK_STREAM_ID_SIZE],
                           int64_t until_ms, apr_array_header_t **parcels)
{
    sk_command_t *command =
        sk_command_make(pool, "XRANGE", QUEUE, from, apr_off_t_toa(pool, until_ms), "COUNT",
                        ENTRIES_PER_READ, NULL);
    const redisReply *reply;
    SK_TRY(sk_redis_call(redis, command, &reply));
    *parcels = read_entries(pool, sk_cursor_over(reply));
    if (reply->elements > 0) {
        sk_cursor_t last = sk_cursor_over(reply->element[reply->elements - 1]);
        snprintf(from, SK_STREAM_ID_SIZE, "(%s", sk_cursor_text(&last));
    }
    return SK_OK;
}
