/* A greedy list scheduler, swept over its weights. Each evaluation is one schedule: tasks go by
 * upward rank to the node and level with the least weighted sum of energy, hazard, cost, finish and
 * lateness against a target makespan. It takes O(e + v (p + t l)) for t node types.
 *
 * The weights are drawn at random over several orders of magnitude. The schedules are those that
 * seed the genetic baselines, so this shows what those add. */
#include "schedulers/builtins.h"
#include "schedulers/search/sampling.h"

enum { USUAL_SCHEDULES = 1000, ROUND = 32 };

static const mosched_step *build(const void *context, ms_listing *listing,
                                 const ms_weights *weights, mosched_random *random) {
    (void)context;
    (void)random;
    return ms_list_greedy(listing, weights);
}

static mosched_status schedule(mosched_run *run, mosched_error *error) {
    return ms_sample_plans(run, &(ms_sampler){.round = ROUND, .build = build}, error);
}

const mosched_scheduler ms_weighted = {
    .descriptor = {MOSCHED_SCHEDULER("weighted", MOSCHED_FEATURE_GRAPHS | MOSCHED_FEATURE_SEARCH),
                   .summary = "greedy schedules over many weights; a front within the limits"},
    .schedule = schedule,
    .evaluations = USUAL_SCHEDULES,
};
