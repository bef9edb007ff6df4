/* An event's entries in pages, and a person's. MySQL has the entries, and Redis their order. */
#include "api/admin/entrants.h"

#include "api/admin/admin.h"
#include "api/admin/people.h"
#include "mysql/events.h"
#include "redis/line.h"
#include "shm/outage.h"
#include "system/clock.h"

#include <apr_strings.h>
#include <string.h>
#include <sys/param.h>

#define PAGE_SIZE_MAX 200

typedef struct {
    int64_t event_id;
    int64_t stage;
    bool has_ended;
} line_t;

static sk_outcome_t load_line(sk_mysql_t *mysql, apr_pool_t *pool, int64_t event_id, line_t *line)
{
    sk_event_t event;
    line->event_id = event_id;
    SK_TRY(sk_events_load(mysql, pool, event_id, &event));
    SK_TRY(sk_entry_lookup_stage(mysql, pool, &event.terms, &line->stage));
    line->has_ended = sk_terms_line_has_ended(&event.terms, line->stage, sk_clock_wall_ms());
    return SK_OK;
}

static sk_entry_state_t shown_state(const line_t *line, const sk_entry_t *entry)
{
    if (entry->state != SK_ENTRY_WAITING)
        return entry->state;
    if (line->has_ended)
        return SK_ENTRY_LOST;
    return line->stage < SK_DRAW_RANKED && !entry->arrival ? SK_ENTRY_ENTERED : SK_ENTRY_WAITING;
}

static sk_outcome_t add_places(sk_redis_t *redis, apr_pool_t *pool, sk_entry_record_t *records,
                               int count)
{
    sk_entrants_t entrants = { .event_id = records->entry.event_id,
                               .action = SK_LINE_FIND,
                               .count = (size_t)count };
    for (int i = 0; i < count; i++)
        entrants.entries[i] = apr_pmemdup(pool, &records[i].entry, sizeof(sk_entry_t));
    SK_TRY(sk_line_ask(redis, pool, &entrants, &(sk_claims_result_t){ 0 }));
    for (int i = 0; i < count; i++)
        if (records[i].entry.state == SK_ENTRY_WAITING)
            records[i].entry.place = entrants.entries[i]->place;
    return SK_OK;
}

sk_outcome_t sk_entrants_complete(sk_request_t *request, apr_pool_t *pool,
                                  sk_entry_record_t *records, int count)
{
    if (count == 0)
        return SK_OK;
    line_t line;
    SK_TRY(load_line(request->stores.mysql, pool, records->entry.event_id, &line));
    for (int i = 0; i < count; i++)
        records[i].entry.state = shown_state(&line, &records[i].entry);
    bool has_places =
        line.stage >= SK_DRAW_RANKED && !line.has_ended && !sk_outage_is_on(SK_OUTAGE_REDIS);
    for (int at = 0; has_places && at < count; at += PAGE_SIZE_MAX)
        has_places = add_places(request->stores.redis, pool, records + at,
                                MIN(PAGE_SIZE_MAX, count - at)) == SK_OK;
    return SK_OK;
}

void sk_entrants_describe(const sk_entry_record_t *record, json_object *object)
{
    const sk_entry_t *entry = &record->entry;
    sk_json_set_text(object, "entry", entry->id);
    sk_json_set_integer(object, "event", entry->event_id);
    if (entry->buyer.owner[0])
        sk_json_set_text(object, "buyer", entry->buyer.key);
    if (entry->buyer.phone[0])
        sk_json_set_text(object, "phone", entry->buyer.phone);
    sk_json_set_text(object, "state", sk_entry_state_name(entry->state));
    sk_json_set_integer(object, "enteredAt", entry->entered_at_ms);
    if (entry->place)
        sk_json_set_integer(object, "place", entry->place);
    if (record->order_id)
        sk_json_set_text(object, "order", record->order_id);
}

/* `after` and `next` are POSITION-SEEN in the line, and ARRIVAL-ROW in MySQL. */
static sk_outcome_t read_after(const sk_request_t *request, sk_line_bookmark_t *after)
{
    const char *text = "0-0";
    SK_TRY(sk_params_text(request->params, "after", SK_BODY_MAX, &text));
    size_t size = strspn(text, "0123456789abcdef");
    size_t digits = text[size] == '-' ? strspn(text + size + 1, "0123456789") : 0;
    if (size == 0 || size >= SK_POSITION_SIZE || digits == 0 || text[size + 1 + digits])
        return sk_fail(SK_BAD_REQUEST, "after must be the next of an earlier reply.");
    apr_cpystrn(after->position, text, size + 1);
    after->seen = apr_atoi64(text + size + 1);
    return SK_OK;
}

static void set_next(sk_request_t *request, const char *first, int64_t second)
{
    sk_json_set_text(sk_request_reply(request), "next",
                     apr_psprintf(request->pool, "%s-%" APR_INT64_T_FMT, first, second));
}

static sk_outcome_t page_of_line(sk_request_t *request, int64_t event_id, int64_t limit,
                                 sk_line_bookmark_t after, apr_array_header_t **records)
{
    apr_array_header_t *keys;
    SK_TRY(sk_line_read_on(request->stores.redis, request->pool, event_id, limit, &after, &keys));
    if (after.position[0])
        set_next(request, after.position, after.seen);
    return sk_entry_lookup_buyers(request->stores.mysql, request->pool, event_id, keys, records);
}

static sk_outcome_t page_of_rows(sk_request_t *request, sk_entry_filter_t filter,
                                 apr_array_header_t **records)
{
    filter.limit++; /* one more shows whether another page follows */
    SK_TRY(sk_entry_lookup_page(request->stores.mysql, request->pool, &filter, records));
    if ((*records)->nelts < filter.limit)
        return SK_OK;
    apr_array_pop(*records);
    const sk_entry_record_t *last =
        &APR_ARRAY_IDX(*records, (*records)->nelts - 1, sk_entry_record_t);
    set_next(request, apr_off_t_toa(request->pool, last->entry.arrival), last->row);
    return SK_OK;
}

/* The stored states that may be shown as this one: the inverse of shown_state. */
static unsigned stored_states(const line_t *line, sk_entry_state_t state)
{
    unsigned waiting = 1U << SK_ENTRY_WAITING;
    if (state == SK_ENTRY_WAITING)
        return line->has_ended ? 0 : waiting;
    if (state == SK_ENTRY_ENTERED)
        return line->has_ended || line->stage >= SK_DRAW_RANKED ? 0 : waiting;
    return 1U << state | (state == SK_ENTRY_LOST && line->has_ended ? waiting : 0);
}

static sk_outcome_t find_page(sk_request_t *request, apr_array_header_t **records)
{
    sk_entry_filter_t filter = { .limit = PAGE_SIZE_MAX };
    sk_line_bookmark_t after = { 0 };
    sk_entry_state_t state = SK_ENTRY_LOST;
    const char *name = NULL;
    line_t line;
    SK_TRY(sk_request_target_id(request, &filter.event_id));
    SK_TRY(sk_params_integer(request->params, "limit", 1, PAGE_SIZE_MAX, &filter.limit));
    SK_TRY(sk_params_text(request->params, "state", SK_BODY_MAX, &name));
    if (name && !sk_entry_state_parse(name, &state))
        return sk_fail(SK_BAD_REQUEST, "state must be entered, waiting, granted, left or lost.");
    SK_TRY(read_after(request, &after));
    SK_TRY(sk_request_open_stores(request));
    SK_TRY(load_line(request->stores.mysql, request->pool, filter.event_id, &line));
    filter.states = name ? stored_states(&line, state) : 0;
    if (name && !filter.states)
        return SK_OK;
    if (state == SK_ENTRY_WAITING)
        return page_of_line(request, filter.event_id, filter.limit, after, records);
    filter.only_by_lot = state == SK_ENTRY_ENTERED;
    filter.after_arrival = apr_atoi64(after.position);
    filter.after_row = after.seen;
    return page_of_rows(request, filter, records);
}

static void reply_with(sk_request_t *request, const apr_array_header_t *records)
{
    json_object *array = sk_json_add_array(sk_request_reply(request), "entries");
    for (int i = 0; i < records->nelts; i++)
        sk_entrants_describe(&APR_ARRAY_IDX(records, i, sk_entry_record_t),
                             sk_json_append_object(array));
}

sk_outcome_t sk_api_admin_event_entries(sk_request_t *request)
{
    apr_array_header_t *records = apr_array_make(request->pool, 0, sizeof(sk_entry_record_t));
    SK_TRY(find_page(request, &records));
    SK_TRY(sk_entrants_complete(request, request->pool, (sk_entry_record_t *)records->elts,
                                records->nelts));
    reply_with(request, records);
    return SK_OK;
}

sk_outcome_t sk_api_admin_entries(sk_request_t *request)
{
    sk_buyer_t person;
    apr_array_header_t *records;
    SK_TRY(sk_people_read(request, &person));
    SK_TRY(sk_request_open_stores(request));
    SK_TRY(sk_entry_lookup_person(request->stores.mysql, request->pool, &person, PAGE_SIZE_MAX,
                                  &records));
    for (int i = 0; i < records->nelts; i++)
        SK_TRY(sk_entrants_complete(request, request->pool,
                                    &APR_ARRAY_IDX(records, i, sk_entry_record_t), 1));
    reply_with(request, records);
    return SK_OK;
}
