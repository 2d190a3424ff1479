/* The number of nodes that may be allocated follows the utilization, and the others are off (Dong
 * Jing 2009, a thesis on adaptive power management). Only that idea is the source's; the rule is
 * ours. Once a period, each type's pool is sized so that jobs hold `target` of it. It grows at once
 * and shrinks slowly. The jobs that wait by then get room too, but that room stays off until they
 * start, since on a full machine they may wait for days. Steering slows the shrinking. */
#include "core/base/error.h"
#include "core/base/math.h"
#include "energy/policies/builtins.h"
#include "energy/policies/pools.h"
#include "energy/policies/steering.h"

static const mosched_option OPTIONS[] = {
    {"target", "the share of the nodes that are on which jobs should hold", MOSCHED_OPTION_REAL,
     "98%", .low = 0.01, .high = 1},
    {"period", "the least time between two changes of the cap", MOSCHED_OPTION_DURATION, "30",
     .low = 1, .high = 1e9},
    {"memory", "the time in which a surplus of nodes falls to 1/e", MOSCHED_OPTION_DURATION,
     "5 min", .low = 1, .high = 1e9},
};

#define FINEST_STEP 0.01 /* of the memory; more reviews than that would change little */

typedef struct policy {
    ms_helm helm;
    double target, period, memory;
    double *sizes; /* by type, in nodes */
    double reviewed;
    double events; /* by then */
    bool is_shrinking;
} policy;

static void open_up(mosched_batch *batch, policy *p) {
    ms_pools_open(batch, p->sizes);
    p->reviewed = mosched_batch_now(batch);
    p->is_shrinking = true;
}

static mosched_status begin(mosched_batch *batch, const mosched_options *options, void **state,
                            mosched_error *error) {
    const double period = mosched_options_number(options, "period", 1);
    policy *p = *state = mosched_batch_alloc(batch, 1, sizeof *p);
    double *sizes = mosched_batch_alloc(batch, ms_type_count(batch), sizeof *sizes);
    MS_TRY(p && sizes ? MOSCHED_OK : MS_NO_MEMORY(error));
    *p = (policy){.helm = ms_helm_create(batch, options, period),
                  .target = mosched_options_number(options, "target", 1),
                  .period = period,
                  .memory = mosched_options_number(options, "memory", 1),
                  .sizes = sizes};
    open_up(batch, p);
    return MOSCHED_OK;
}

static void review(mosched_batch *batch, policy *p) {
    const double now = mosched_batch_now(batch);
    /* A pool that had settled has had no surplus to lose since. */
    const double seconds = p->is_shrinking ? now - p->reviewed : 0;
    const double kept = 1 - ms_settled(seconds / (p->memory * p->helm.caution));
    p->is_shrinking = false;
    for (size_t type = 0; type < ms_type_count(batch); type++) {
        if (ms_sleep_pays(batch, type)) {
            const double needed =
                ms_min(ms_pool_held(batch, type) / p->target, ms_pool_nodes(batch, type));
            p->sizes[type] = needed + kept * ms_max(p->sizes[type] - needed, 0);
            p->is_shrinking |= ms_whole_nodes(p->sizes[type]) > ms_whole_nodes(needed);
        }
    }
    ms_pools_resize(batch, p->sizes);
    ms_pools_allow(batch, p->sizes, ms_waiting_cores(batch));
    p->reviewed = now;
    p->events = ms_job_events(batch);
}

static double next_review(const mosched_batch *batch, const policy *p) {
    if (ms_job_events(batch) != p->events) {
        return p->reviewed + p->period;
    }
    const double step = ms_max(p->period, FINEST_STEP * p->memory * p->helm.caution);
    return p->is_shrinking ? p->reviewed + step : INFINITY;
}

static void decide(mosched_batch *batch, void *state) {
    policy *p = state;
    if (!ms_steer(&p->helm, batch)) {
        open_up(batch, p);
        return;
    }
    if (mosched_batch_now(batch) >= next_review(batch, p)) {
        review(batch, p);
    } else {
        ms_pools_resize(batch, p->sizes);
    }
    ms_remind_if_ahead(batch, next_review(batch, p));
}

const mosched_power_policy ms_cap_utilization = {
    .descriptor = {MOSCHED_POWER_POLICY("cap-utilization", MOSCHED_FEATURE_STEERING),
                   .summary =
                       "the nodes that jobs may have follow the utilization; the rest are off",
                   MOSCHED_OPTIONS(OPTIONS)},
    .calls = {begin, decide}};
