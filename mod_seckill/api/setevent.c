/* Creating and changing an event. */
#include "flow/setevent.h"
#include "api/api.h"
#include "api/views.h"
#include "config.h"
#include "gate.h"
#include "model/times.h"
#include "system/clock.h"

#include <apr_strings.h>

#define TIME_TEXT_MAX 64

/* A parameter that is absent leaves *text NULL. */
static sk_outcome_t read_time_text(const sk_params_t *params, const char *name, const char **text)
{
    *text = NULL;
    return sk_params_text(params, name, TIME_TEXT_MAX, text);
}

static sk_outcome_t edit_times(const sk_params_t *params, sk_terms_t *terms)
{
    const char *effect_on, *duration;
    bool in_seconds = false;
    SK_TRY(read_time_text(params, "effectOn", &effect_on));
    SK_TRY(read_time_text(params, "duration", &duration));
    if (effect_on)
        SK_TRY(sk_instant_parse("effectOn", effect_on, &terms->effect_on_ms, &in_seconds));
    if (duration)
        SK_TRY(sk_duration_parse("duration", duration, in_seconds ? 1000 : 1, &terms->duration_ms));
    if (duration && terms->duration_ms == 0)
        return sk_fail(SK_BAD_REQUEST, "duration must be more than zero.");
    if (sk_terms_end_ms(terms) > SK_INSTANT_MAX_MS)
        return sk_fail(SK_BAD_REQUEST, "duration makes the event end after the year 9999.");
    return SK_OK;
}

static sk_outcome_t edit_text(const sk_params_t *params, const char *name, char *text, size_t size)
{
    const char *given = NULL;
    SK_TRY(sk_params_text(params, name, size - 1, &given));
    if (given)
        apr_cpystrn(text, given, size);
    return SK_OK;
}

/* choices ends with NULL. *value becomes the index of the one that is given. */
static sk_outcome_t edit_choice(const sk_params_t *params, const char *name,
                                const char *const *choices, const char *help, int64_t *value)
{
    const char *given = NULL;
    SK_TRY(sk_params_text(params, name, SK_BODY_MAX, &given));
    for (int64_t i = 0; given && choices[i]; i++)
        if (strcmp(given, choices[i]) == 0) {
            *value = i;
            return SK_OK;
        }
    return given ? sk_fail(SK_BAD_REQUEST, "%s must be %s.", name, help) : SK_OK;
}

static sk_outcome_t edit_reveal(const sk_params_t *params, sk_terms_t *terms)
{
    static const char *const choices[] = { "reply", "sms", NULL };
    SK_TRY(edit_choice(params, "reveal", choices, "reply or sms", &terms->reveal_by_sms));
    if (terms->reveal_by_sms && sk_params_has(params, "reveal") && !sk_config.sms.url)
        return sk_fail(SK_BAD_REQUEST, "reveal=sms needs a gateway. Set SeckillSmsUrl first.");
    return SK_OK;
}

static sk_outcome_t edit_settings(const sk_params_t *params, sk_event_t *event)
{
    sk_blurb_t *blurb = &event->blurb;
    SK_TRY(edit_times(params, &event->terms));
    SK_TRY(sk_params_integer(params, "batch", 1, SK_BATCH_MAX, &event->terms.batch));
    SK_TRY(edit_reveal(params, &event->terms));
    SK_TRY(edit_text(params, "desc", blurb->description, sizeof blurb->description));
    SK_TRY(edit_text(params, "image", blurb->image, sizeof blurb->image));
    return edit_text(params, "cid", blurb->cid, sizeof blurb->cid);
}

static sk_outcome_t edit(void *params, sk_event_t *event)
{
    if (event->terms.version == 0) {
        SK_TRY(sk_params_require(params, "effectOn"));
        SK_TRY(sk_params_require(params, "duration"));
    }
    return edit_settings(params, event);
}

static sk_outcome_t read_change(const sk_request_t *request, sk_event_change_t *change)
{
    *change =
        (sk_event_change_t){ .stock = SK_STOCK_UNCHANGED, .edit = edit, .baton = request->params };
    SK_TRY(sk_request_event_id(request, &change->event_id));
    SK_TRY(sk_params_integer(request->params, "stock", 0, SK_STOCK_MAX, &change->stock));
    /* A trial on a blank event, so that bad input does not even cause an adoption. */
    return edit_settings(request->params, apr_pcalloc(request->pool, sizeof(sk_event_t)));
}

static void add_warnings(sk_request_t *request, const sk_terms_t *terms,
                         const sk_findings_t *findings, int64_t now_ms)
{
    json_object *warnings = sk_json_add_array(request->reply, "warnings");
    if (terms->stock == 0)
        sk_json_append_text(warnings, "The event has no units, so nobody can claim. Set stock or "
                                      "add codes.");
    if (sk_terms_end_ms(terms) <= now_ms)
        sk_json_append_text(warnings, "The event's time is already over.");
    if (findings->invalid > 0)
        sk_json_append_text(warnings,
                            apr_psprintf(request->pool,
                                         "%d members of sn:<id> were not adopted: a code has 1 to "
                                         "64 characters and no control character.",
                                         (int)findings->invalid));
}

static void describe(sk_request_t *request, const sk_event_t *event, const sk_findings_t *findings)
{
    sk_draft_t board = sk_board_copy(&sk_node->board, request->pool);
    int64_t now_ms = sk_board_time_ms(&board.head, sk_clock_steady_ms());
    int index = sk_board_index(board.listings, board.head.count, event->terms.id);
    sk_totals_t untouched = { .stock = event->terms.stock, .free = event->terms.stock };
    json_object *reply = sk_request_reply(request);
    sk_json_set_integer(reply, "time", now_ms);
    sk_view_event_status(reply, event, index >= 0 ? &board.listings[index].totals : &untouched,
                         now_ms);
    add_warnings(request, &event->terms, findings, now_ms);
    json_object *events = sk_json_add_array(reply, "events");
    for (int i = 0; i < board.head.count; i++)
        sk_view_append_listed(events, board.listings[i].terms.id, "", now_ms);
}

sk_outcome_t sk_api_setevent(sk_request_t *request)
{
    sk_event_change_t change;
    SK_TRY(read_change(request, &change));
    SK_TRY(sk_request_open_stores(request));
    sk_event_t event;
    sk_findings_t findings = { 0 };
    SK_TRY(sk_setevent(&request->stores, request->pool, &change, &event, &findings));
    describe(request, &event, &findings);
    return SK_OK;
}
