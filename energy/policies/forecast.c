/* The load is measured and forecast, and nodes are switched in and out with a safety margin (from
 * "Real-time energy-saving control for supercomputer systems"). Only that idea is the source's; the
 * forecast is ours. A cycle, such as a day, is cut into slots. For each node type and slot it
 * learns how far the held nodes rise above their number at the slot's start, and how far that is
 * off, both by exponential smoothing over the cycles. It keeps on the held nodes, the greatest rise
 * that is expected before a node could wake after this slot, and `safety` times the error. Steering
 * makes it slow to give nodes up. */
#include "core/base/error.h"
#include "core/base/math.h"
#include "energy/policies/builtins.h"
#include "energy/policies/pools.h"
#include "energy/policies/steering.h"

static const mosched_option OPTIONS[] = {
    {"cycle", "the time after which the load repeats itself", MOSCHED_OPTION_DURATION, "1 d",
     .low = 60, .high = 1e9},
    {"slots", "the forecasts in a cycle, at most one a minute", MOSCHED_OPTION_INTEGER, "288",
     .low = 1, .high = 10080},
    {"smoothing", "the weight of the latest cycle", MOSCHED_OPTION_REAL, "0.1", .low = 1e-3,
     .high = 1},
    {"safety", "the margin, in mean errors of the forecast", MOSCHED_OPTION_REAL, "0.25",
     .high = 100},
};

#define SHORTEST_SLOT 60.0 /* s; each slot takes a call, over years of a log */
#define QUIET_CYCLES 30    /* with no job coming or going, after which it stops forecasting */

typedef struct pattern {
    double rise, error; /* nodes */
} pattern;

typedef struct load {
    double first, peak; /* the held nodes in the present slot */
    pattern *patterns;  /* by slot of the cycle */
} load;

typedef struct policy {
    ms_helm helm;
    double slot_length, smoothing, safety;
    size_t slots;
    load *loads;   /* by type */
    double *sizes; /* the same, in nodes */
    size_t slot;
    double slot_end;
    double events, last_event;
} policy;

static mosched_status begin(mosched_batch *batch, const mosched_options *options, void **state,
                            mosched_error *error) {
    const size_t types = ms_type_count(batch);
    const double cycle = mosched_options_number(options, "cycle", SHORTEST_SLOT);
    const double slots =
        ms_min(mosched_options_number(options, "slots", 1), floor(cycle / SHORTEST_SLOT));
    policy *p = *state = mosched_batch_alloc(batch, 1, sizeof *p);
    MS_TRY(p ? MOSCHED_OK : MS_NO_MEMORY(error));
    *p = (policy){.helm = ms_helm_create(batch, options, 0),
                  .slot_length = cycle / slots,
                  .smoothing = mosched_options_number(options, "smoothing", 1),
                  .safety = mosched_options_number(options, "safety", 0),
                  .slots = (size_t)slots,
                  .loads = mosched_batch_alloc(batch, types, sizeof *p->loads),
                  .sizes = mosched_batch_alloc(batch, types, sizeof *p->sizes)};
    pattern *patterns = mosched_batch_alloc(batch, types, p->slots * sizeof *patterns);
    MS_TRY(p->loads && p->sizes && patterns ? MOSCHED_OK : MS_NO_MEMORY(error));
    for (size_t type = 0; type < types; type++) {
        p->loads[type].patterns = patterns + type * p->slots;
    }
    return MOSCHED_OK;
}

static void learn(const policy *p, const load *l) {
    pattern *known = &l->patterns[p->slot];
    const double surprise = l->peak - l->first - known->rise;
    known->rise += p->smoothing * surprise;
    known->error += p->smoothing * (fabs(surprise) - known->error);
}

static double expected_rise(const mosched_batch *batch, const policy *p, size_t type) {
    const double lead = ceil(mosched_batch_wake_time(batch, type) / p->slot_length);
    const size_t count = (size_t)ms_min(1 + lead, (double)p->slots);
    double most = 0;
    for (size_t i = 0; i < count; i++) {
        const pattern *known = &p->loads[type].patterns[(p->slot + i) % p->slots];
        most = ms_max(most, known->rise + p->safety * known->error);
    }
    return most;
}

static void begin_slot(const mosched_batch *batch, policy *p) {
    const double passed = floor(mosched_batch_now(batch) / p->slot_length + 1e-6);
    const double kept = 1 - 1 / p->helm.caution;
    for (size_t type = 0; type < ms_type_count(batch); type++) {
        learn(p, &p->loads[type]);
    }
    p->slot = (size_t)fmod(passed, (double)p->slots);
    p->slot_end = (passed + 1) * p->slot_length;
    for (size_t type = 0; type < ms_type_count(batch); type++) {
        load *l = &p->loads[type];
        l->first = l->peak = ms_pool_held(batch, type);
        const double needed =
            ms_min(l->first + expected_rise(batch, p, type), ms_pool_nodes(batch, type));
        p->sizes[type] = needed + kept * ms_max(p->sizes[type] - needed, 0);
    }
}

static void measure(const mosched_batch *batch, policy *p) {
    for (size_t type = 0; type < ms_type_count(batch); type++) {
        const double held = ms_pool_held(batch, type);
        p->loads[type].peak = ms_max(p->loads[type].peak, held);
        p->sizes[type] = ms_max(p->sizes[type], held);
    }
    if (ms_job_events(batch) != p->events) {
        p->events = ms_job_events(batch);
        p->last_event = mosched_batch_now(batch);
    }
}

static void decide(mosched_batch *batch, void *state) {
    policy *p = state;
    const double now = mosched_batch_now(batch);
    const bool may_sleep = ms_steer(&p->helm, batch);
    measure(batch, p);
    if (now >= p->slot_end) {
        begin_slot(batch, p);
    }
    if (may_sleep) {
        ms_pools_resize(batch, p->sizes);
    } else {
        ms_pools_open(batch, p->sizes);
    }
    if (now - p->last_event < QUIET_CYCLES * p->slot_length * (double)p->slots) {
        ms_remind_if_ahead(batch, p->slot_end);
    }
}

const mosched_power_policy ms_forecast = {
    .descriptor = {MOSCHED_POWER_POLICY("forecast", MOSCHED_FEATURE_STEERING),
                   .summary = "learns the daily load, and switches nodes in and out ahead of it",
                   MOSCHED_OPTIONS(OPTIONS)},
    .calls = {begin, decide}};
