/* The idle threshold follows the request and service rates (Dong Jing 2009, a thesis on adaptive
 * power management). Only that idea is the source's; the rule is ours. The rates are the cores that
 * jobs ask for and the cores that they give back, both with an exponential memory. While requests
 * outpace service an idle node will soon be wanted, so the threshold is `timeout` times a power of
 * their ratio. Steering stretches it. */
#include "core/base/error.h"
#include "core/base/math.h"
#include "energy/policies/builtins.h"
#include "energy/policies/steering.h"
#include "energy/policies/timeouts.h"

static const mosched_option OPTIONS[] = {
    {"timeout", "the threshold while the two rates are equal; the break-even time by default",
     MOSCHED_OPTION_DURATION, .high = 1e12},
    {"memory", "the time in which a job's weight in the rates falls to 1/e",
     MOSCHED_OPTION_DURATION, "1 h", .low = 1, .high = 1e12},
    {"sensitivity", "the power of the rates' ratio that scales the threshold", MOSCHED_OPTION_REAL,
     "1", .high = 10},
    {"range", "the most that the rates lengthen or shorten the threshold, as a factor",
     MOSCHED_OPTION_REAL, "4", .low = 1, .high = 1e6},
};

typedef struct rate {
    double total;  /* cores, since the start */
    double recent; /* the same, fading */
} rate;

typedef struct policy {
    ms_helm helm;
    double timeout; /* NaN for the default */
    double memory, sensitivity, range;
    rate requests, service;
    double measured; /* when */
    double stretch;  /* of the threshold, by the rates */
} policy;

static mosched_status begin(mosched_batch *batch, const mosched_options *options, void **state,
                            mosched_error *error) {
    policy *p = *state = mosched_batch_alloc(batch, 1, sizeof *p);
    MS_TRY(p ? MOSCHED_OK : MS_NO_MEMORY(error));
    *p = (policy){.helm = ms_helm_create(batch, options, 0),
                  .timeout = mosched_options_number(options, "timeout", NAN),
                  .memory = mosched_options_number(options, "memory", 1),
                  .sensitivity = mosched_options_number(options, "sensitivity", 0),
                  .range = mosched_options_number(options, "range", 1),
                  .measured = mosched_batch_now(batch),
                  .stretch = 1};
    return MOSCHED_OK;
}

static rate updated(rate r, double total, double kept) {
    return (rate){total, r.recent * kept + (total - r.total)};
}

static void measure(const mosched_batch *batch, policy *p) {
    const double requested = mosched_batch_tally(batch, MOSCHED_ARRIVED_CORES);
    const double served = mosched_batch_tally(batch, MOSCHED_ENDED_CORES);
    if (requested == p->requests.total && served == p->service.total) {
        return;
    }
    const double kept = 1 - ms_settled((mosched_batch_now(batch) - p->measured) / p->memory);
    p->measured = mosched_batch_now(batch);
    p->requests = updated(p->requests, requested, kept);
    p->service = updated(p->service, served, kept);
    /* One core more on each side keeps the ratio positive and finite. */
    const double ratio = (p->requests.recent + 1) / (p->service.recent + 1);
    p->stretch = ms_min(ms_max(ms_pow(ratio, p->sensitivity), 1 / p->range), p->range);
}

static void decide(mosched_batch *batch, void *state) {
    policy *p = state;
    measure(batch, p);
    if (!ms_steer(&p->helm, batch)) {
        return;
    }
    for (size_t type = 0; type < ms_type_count(batch); type++) {
        if (ms_sleep_pays(batch, type)) {
            const double timeout =
                isnan(p->timeout) ? mosched_batch_break_even(batch, type) : p->timeout;
            ms_sleep_after(batch, type, timeout * p->stretch * p->helm.caution);
        }
    }
}

const mosched_power_policy ms_adaptive_rate = {
    .descriptor = {MOSCHED_POWER_POLICY("adaptive-rate", MOSCHED_FEATURE_STEERING),
                   .summary = "the idle threshold follows the request and service rates",
                   MOSCHED_OPTIONS(OPTIONS)},
    .calls = {begin, decide}};
