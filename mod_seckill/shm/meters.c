#include "shm/meters.h"

#include <apr_strings.h>
#include <sched.h>
#include <string.h>

/* From a refusal out of memory to a claim that waited out the stores' time-outs. */
const int64_t sk_latency_bounds_us[SK_LATENCY_BUCKETS] = {
    250,    1000,   2500,   5000,    10000,   25000,   50000,
    100000, 250000, 500000, 1000000, 2500000, 5000000, INT64_MAX,
};

sk_meter_t *sk_meters_register(sk_meters_t *meters, const char *route, bool is_public)
{
    for (int i = 0; i < meters->count; i++)
        if (strcmp(meters->meters[i].route, route) == 0)
            return &meters->meters[i];
    if (meters->count == SK_METERS_MAX)
        return NULL;
    sk_meter_t *meter = &meters->meters[meters->count];
    apr_cpystrn(meter->route, route, sizeof meter->route);
    meter->is_public = is_public;
    meters->count++; /* last, as old children may be reading */
    return meter;
}

static void add(_Atomic uint64_t *counter, uint64_t amount)
{
    atomic_fetch_add_explicit(counter, amount, memory_order_relaxed);
}

void sk_meter_count(sk_meter_t *meter, sk_outcome_t outcome, int64_t elapsed_us)
{
    if (!meter)
        return;
    int bucket = 0;
    while (elapsed_us > sk_latency_bounds_us[bucket])
        bucket++;
    sk_stripe_t *stripe = &meter->stripes[(unsigned)sched_getcpu() % SK_METER_STRIPES];
    add(&stripe->outcomes[outcome], 1);
    add(&stripe->buckets[bucket], 1);
    add(&stripe->total_us, elapsed_us > 0 ? (uint64_t)elapsed_us : 0); /* a clock can be set back */
}

sk_reading_t sk_meter_read(const sk_meter_t *meter)
{
    sk_reading_t reading = { 0 };
    for (int i = 0; i < SK_METER_STRIPES; i++) {
        const sk_stripe_t *stripe = &meter->stripes[i];
        for (sk_outcome_t outcome = SK_OK; outcome < SK_OUTCOME_COUNT; outcome++)
            reading.outcomes[outcome] += stripe->outcomes[outcome];
        for (int bucket = 0; bucket < SK_LATENCY_BUCKETS; bucket++)
            reading.buckets[bucket] += stripe->buckets[bucket];
        reading.total_us += stripe->total_us;
    }
    for (int bucket = 0; bucket < SK_LATENCY_BUCKETS; bucket++)
        reading.requests += reading.buckets[bucket];
    return reading;
}
