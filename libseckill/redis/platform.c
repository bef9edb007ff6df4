#include "redis/platform.h"

#include "base/text.h"
#include "base/times.h"

#include <apr_strings.h>
#include <stdlib.h>

#define LISTED_EVENTS_MAX "100000"
#define SCORE_MAX 9e15

static const char *key_of(apr_pool_t *pool, const char *prefix, int64_t id)
{
    return apr_pstrcat(pool, prefix, apr_off_t_toa(pool, id), NULL);
}

/* A key of another type has nothing to adopt. */
static sk_outcome_t read_array(sk_redis_t *redis, sk_command_t *command, sk_cursor_t *array)
{
    const redisReply *reply;
    sk_outcome_t outcome = sk_redis_call(redis, command, &reply);
    if (outcome != SK_OK && !sk_redis_failed_with(redis, "WRONGTYPE"))
        return outcome;
    *array = sk_cursor_over(reply);
    return SK_OK;
}

sk_outcome_t sk_platform_event_ids(sk_redis_t *redis, apr_pool_t *pool, apr_array_header_t **ids)
{
    sk_cursor_t members;
    SK_TRY(read_array(
        redis, sk_command_make(pool, "LRANGE", "events", "0", LISTED_EVENTS_MAX, NULL), &members));
    *ids = apr_array_make(pool, 16, sizeof(int64_t));
    for (int64_t id; sk_cursor_left(&members);)
        if (sk_text_to_integer(sk_cursor_text(&members), 1, SK_EVENT_ID_MAX, &id))
            APR_ARRAY_PUSH(*ids, int64_t) = id;
    return SK_OK;
}

/* Python platforms write whole seconds as 1700000000.0 too. */
static bool read_seconds(sk_cursor_t *fields, int64_t *ms)
{
    const char *text = sk_cursor_text(fields);
    char *end;
    double exact_ms = strtod(text, &end) * 1000;
    if (end == text || *end || !(exact_ms >= 1 && exact_ms <= (double)SK_INSTANT_MAX_MS))
        return false;
    *ms = (int64_t)exact_ms;
    return true;
}

static void read_text(sk_cursor_t *fields, char *member, size_t size)
{
    const char *text = sk_cursor_text(fields);
    apr_cpystrn(member, text, sk_text_prefix_size(text, size - 1) + 1);
}

static sk_outcome_t read_public_hash(sk_redis_t *redis, apr_pool_t *pool, int64_t id,
                                     sk_event_t *event)
{
    sk_cursor_t fields;
    SK_TRY(read_array(redis,
                      sk_command_make(pool, "HMGET", key_of(pool, "event:", id), "effectOn",
                                      "duration", "desc", "image", "cid", NULL),
                      &fields));
    sk_event_init(event, id);
    if (!sk_cursor_left(&fields) || !read_seconds(&fields, &event->terms.effect_on_ms) ||
        !read_seconds(&fields, &event->terms.duration_ms))
        return SK_NO_EVENT;
    read_text(&fields, event->text.description, sizeof event->text.description);
    read_text(&fields, event->text.image, sizeof event->text.image);
    read_text(&fields, event->text.cid, sizeof event->text.cid);
    return SK_OK;
}

sk_outcome_t sk_platform_event(sk_redis_t *redis, apr_pool_t *pool, int64_t id, sk_event_t *event)
{
    /* One of our own, which MySQL lost with a restored backup, comes back with all its settings. */
    sk_cursor_t fields;
    SK_TRY(read_array(redis,
                      sk_command_make(pool, "HMGET", key_of(pool, "sk:event:", id), "terms", NULL),
                      &fields));
    if (!sk_cursor_left(&fields) || !sk_event_decode(event, sk_cursor_text(&fields)))
        return read_public_hash(redis, pool, id, event);
    event->terms.version = event->terms.stock = event->terms.last_sequence = 0;
    return SK_OK;
}

static int64_t read_score(sk_cursor_t *members)
{
    double score = strtod(sk_cursor_text(members), NULL);
    return score > -SCORE_MAX && score < SCORE_MAX ? (int64_t)score : 0;
}

sk_outcome_t sk_platform_codes(sk_redis_t *redis, apr_pool_t *pool, int64_t event_id, int64_t first,
                               int count, sk_platform_codes_t *codes)
{
    sk_cursor_t members;
    SK_TRY(read_array(redis,
                      sk_command_make(pool, "ZRANGE", key_of(pool, "sn:", event_id),
                                      apr_off_t_toa(pool, first),
                                      apr_off_t_toa(pool, first + count - 1), "WITHSCORES", NULL),
                      &members));
    *codes = (sk_platform_codes_t){ .units = apr_array_make(pool, count, sizeof(sk_unit_t)) };
    while (sk_cursor_left(&members)) {
        size_t size;
        sk_unit_t unit = { .code = sk_cursor_bytes(&members, &size) };
        unit.score = read_score(&members);
        if (sk_code_is_valid(unit.code, size))
            APR_ARRAY_PUSH(codes->units, sk_unit_t) = unit;
        else
            codes->invalid++;
    }
    return SK_OK;
}
