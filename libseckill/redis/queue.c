#include "redis/queue.h"

#include "redis/orders.h"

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

static const char *read_column(const char *text, char *column, size_t column_size)
{
    size_t size = strcspn(text, "\t\n");
    apr_cpystrn(column, text, size < column_size ? size + 1 : column_size);
    return text[size] ? text + size + 1 : text + size;
}

/* A line for each claim, as claim.lua writes it. */
static void read_claims(const char *text, const sk_order_t *common, apr_array_header_t *orders)
{
    while (*text) {
        sk_order_t *claim = apr_array_push(orders);
        *claim = *common;
        text = read_column(text, claim->id, sizeof claim->id);
        text = read_column(text, claim->code, sizeof claim->code);
        text = read_column(text, claim->buyer.key, sizeof claim->buyer.key);
        text = read_column(text, claim->buyer.phone, sizeof claim->buyer.phone);
        text = read_column(text, claim->buyer.owner, sizeof claim->buyer.owner);
    }
}

static sk_cursor_t *skip_name(sk_cursor_t *fields)
{
    sk_cursor_text(fields);
    return fields;
}

static void read_entry(sk_cursor_t entry, apr_array_header_t *parcels)
{
    const char *id = sk_cursor_text(&entry);
    sk_cursor_t fields = sk_cursor_array(&entry);
    sk_order_t common = { .state = SK_ORDER_QUEUED, .holds_unit = true };
    common.event_id = sk_cursor_integer(skip_name(&fields));
    int64_t generation = sk_cursor_integer(skip_name(&fields));
    common.claimed_at_ms = sk_cursor_integer(skip_name(&fields));

    sk_parcel_t *parcel = parcel_for(parcels, common.event_id, generation);
    sk_redis_read_bill(sk_cursor_text(skip_name(&fields)), &common.bill);
    int64_t age_ms = sk_cursor_integer(skip_name(&fields));
    parcel->longest_queue_ms =
        age_ms > parcel->longest_queue_ms ? age_ms : parcel->longest_queue_ms;
    APR_ARRAY_PUSH(parcel->entry_ids, const char *) = id;
    read_claims(sk_cursor_text(skip_name(&fields)), &common, parcel->orders);
}

static apr_array_header_t *read_entries(apr_pool_t *pool, sk_cursor_t entries)
{
    apr_array_header_t *parcels = apr_array_make(pool, 2, sizeof(sk_parcel_t));
    while (sk_cursor_left(&entries))
        read_entry(sk_cursor_array(&entries), parcels);
    return parcels;
}

/* The group goes whenever the stream does. */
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
    sk_cursor_t streams = sk_cursor_over(reply);
    sk_cursor_t stream = sk_cursor_array(&streams);
    *parcels = read_entries(pool, sk_cursor_array(skip_name(&stream)));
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
    *parcels = read_entries(pool, sk_cursor_array(skip_name(&parts)));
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
