#include "watch/series.h"

#include "gate.h"
#include "mysql/vitals.h"
#include "system/clock.h"
#include "watch/event_list.h"

#define EVENT "event=\"%" APR_INT64_T_FMT "\""
#define CHANNEL "channel=\"%s\""

static void expose_stock(sk_exposition_t *page, const sk_snapshot_t *event)
{
    sk_expose_sample(page, (double)event->listing.totals.stock, "{" EVENT "}",
                     event->listing.terms.id);
}

static void expose_units(sk_exposition_t *page, const sk_snapshot_t *event)
{
    const sk_totals_t *totals = &event->listing.totals;
    int64_t id = event->listing.terms.id;
    sk_expose_sample(page, (double)totals->free, "{" EVENT ",state=\"free\"}", id);
    sk_expose_sample(page, (double)totals->queued, "{" EVENT ",state=\"queued\"}", id);
    sk_expose_sample(page, (double)totals->sold, "{" EVENT ",state=\"sold\"}", id);
    sk_expose_sample(page, (double)totals->voided, "{" EVENT ",state=\"void\"}", id);
}

static void expose_state(sk_exposition_t *page, const sk_snapshot_t *event)
{
    sk_expose_sample(page, 1, "{" EVENT ",state=\"%s\"}", event->listing.terms.id,
                     sk_event_state_name(sk_gate_state(event)));
}

static void expose_start(sk_exposition_t *page, const sk_snapshot_t *event)
{
    const sk_terms_t *terms = &event->listing.terms;
    sk_expose_sample(page, sk_seconds(terms->effect_on_ms), "{" EVENT "}", terms->id);
}

static void expose_of_line(sk_exposition_t *page, const sk_listing_t *listing, int64_t count)
{
    if (listing->terms.waitlist || listing->totals.line.entries > 0)
        sk_expose_sample(page, (double)count, "{" EVENT "}", listing->terms.id);
}

static void expose_entries(sk_exposition_t *page, const sk_snapshot_t *event)
{
    expose_of_line(page, &event->listing, event->listing.totals.line.entries);
}

static void expose_waiting(sk_exposition_t *page, const sk_snapshot_t *event)
{
    expose_of_line(page, &event->listing, event->listing.totals.line.waiting);
}

static void expose_draw_delay(sk_exposition_t *page, const sk_snapshot_t *event)
{
    const sk_terms_t *terms = &event->listing.terms;
    if (terms->mode == SK_MODE_DRAW)
        sk_expose_sample(page, sk_seconds(sk_event_draw_delay_ms(event)), "{" EVENT "}", terms->id);
}

static const struct {
    void (*expose)(sk_exposition_t *page, const sk_snapshot_t *event);
    const char *name;
    const char *help;
} event_families[] = {
    { expose_stock, "event_stock", "The event's total number of units." },
    { expose_units, "event_units", "Those units, by state." },
    { expose_state, "event_state", "1, with the event's present state as a label." },
    { expose_start, "event_start_timestamp_seconds", "When the event starts." },
    { expose_entries, "event_entries", "The event's entries, in any state." },
    { expose_waiting, "event_waiting", "Those that stand in its line." },
    { expose_draw_delay, "event_draw_delay_seconds", "How long its draw has been due." },
};

static void expose_queue(sk_exposition_t *page, const sk_event_list_t *event_list)
{
    int64_t queued = 0, entering = 0;
    for (int i = 0; i < event_list->count; i++) {
        queued += event_list->events[i].listing.totals.queued;
        entering += event_list->events[i].listing.totals.line.queued;
    }
    sk_expose_gauge(page, "queue_length", (double)queued, "Claims that wait for MySQL.");
    sk_expose_gauge(page, "queue_age_seconds", sk_seconds(event_list->queue_age_ms),
                    "How long the oldest of them has waited.");
    sk_expose_gauge(page, "entry_queue_length", (double)entering, "Entries that wait for MySQL.");
    sk_expose_gauge(page, "entry_queue_age_seconds", sk_seconds(event_list->entry_queue_age_ms),
                    "How long the oldest of them has waited.");
}

void sk_series_of_events(sk_exposition_t *page)
{
    sk_event_list_t event_list;
    if (!sk_event_list_take(page->pool, &event_list))
        return;
    expose_queue(page, &event_list);
    sk_expose_gauge(page, "events_rebuilding", event_list.rebuilding,
                    "Events that are stopped until Redis's copy is rebuilt.");
    for (size_t i = 0; i < sizeof event_families / sizeof *event_families; i++) {
        sk_expose_family(page, "gauge", event_families[i].name, event_families[i].help);
        for (int event = 0; event < event_list.count; event++)
            event_families[i].expose(page, &event_list.events[event]);
    }
}

static void expose_outbox(sk_exposition_t *page, const sk_backlog_t backlogs[SK_CHANNEL_COUNT])
{
    sk_expose_family(page, "gauge", "outbox_messages", "Messages that have not been delivered.");
    for (sk_channel_t channel = 0; channel < SK_CHANNEL_COUNT; channel++) {
        const char *name = sk_channel_name(channel);
        const sk_backlog_t *backlog = &backlogs[channel];
        sk_expose_sample(page, (double)backlog->pending, "{" CHANNEL ",state=\"pending\"}", name);
        sk_expose_sample(page, (double)backlog->failed, "{" CHANNEL ",state=\"failed\"}", name);
    }
    sk_expose_family(page, "gauge", "outbox_age_seconds", "The age of the oldest pending message.");
    for (sk_channel_t channel = 0; channel < SK_CHANNEL_COUNT; channel++) {
        int64_t since_ms = backlogs[channel].oldest_pending_at_ms;
        sk_expose_sample(page, since_ms ? sk_seconds(sk_clock_wall_ms() - since_ms) : 0,
                         "{" CHANNEL "}", sk_channel_name(channel));
    }
}

sk_outcome_t sk_series_of_mysql(sk_exposition_t *page, sk_mysql_t *mysql)
{
    sk_mysql_vitals_t vitals;
    SK_TRY(sk_mysql_read_vitals(mysql, page->pool, &vitals));
    expose_outbox(page, vitals.backlogs);
    sk_expose_gauge(page, "reconciler_last_success_timestamp_seconds",
                    sk_seconds(vitals.reconciled_at_ms),
                    "When the reconciler last got through all events; 0 for never.");
    sk_expose_gauge(page, "reconciler_conflicts", (double)vitals.conflicts,
                    "Shown codes on which the stores disagreed at their last reconciliation.");
    return SK_OK;
}
