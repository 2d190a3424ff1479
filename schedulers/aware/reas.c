/* REAS, after the summary of Tang and Tan 2016, "Energy-efficient reliability-aware scheduling
 * algorithm on heterogeneous systems": a list heuristic that trades schedule length, energy and
 * reliability. The details are this project's.
 *
 * Tasks go by upward rank to the node and level with the least weighted sum of finish, energy and
 * hazard, with insertion. Each is measured against the task's own mean at the top level, so equal
 * weights mean that a task will end a tenth of its time later to save a tenth of its energy or
 * risk. It takes O(e + v p l log v). */
#include <float.h>

#include "schedulers/builtins.h"
#include "schedulers/toolkit/list_run.h"

enum { TIME, ENERGY, RISK, TERMS };

static const mosched_metric METRICS[TERMS] = {MOSCHED_MAKESPAN, MOSCHED_ENERGY, MOSCHED_HAZARD};

static const mosched_option OPTIONS[TERMS] = {
    {"time_weight", "of a task's finish", MOSCHED_OPTION_REAL, "1", .low = 0, .high = 1e9},
    {"energy_weight", "of its energy", MOSCHED_OPTION_REAL, "1", .low = 0, .high = 1e9},
    {"reliability_weight", "of its hazard", MOSCHED_OPTION_REAL, "1", .low = 0, .high = 1e9},
};

typedef struct terms {
    double weight[TERMS];
    double mean[TERMS]; /* of the task at hand */
} terms;

static double mean_estimate(const mosched_problem *problem, size_t task, mosched_metric metric) {
    double sum = 0;
    double able = 0;
    for (size_t node = 0; node < ms_node_count(problem); node++) {
        const mosched_step step = {(uint32_t)task, (uint16_t)node,
                                   (uint16_t)ms_top_level(problem, node)};
        if (mosched_problem_can_run(problem, task, node)) {
            sum += fabs(mosched_problem_estimate(problem, step, metric));
            able++;
        }
    }
    return sum / able;
}

/* In seconds of the task's finish, which keeps it finite for a task of no length. */
static double weighted_sum(const mosched_builder *builder, mosched_placement placement,
                           const void *context) {
    const terms *t = context;
    const double amounts[TERMS] = {
        [ENERGY] = mosched_problem_estimate(mosched_builder_problem(builder), placement.step,
                                            MOSCHED_ENERGY),
        [RISK] = mosched_builder_marginal(builder, placement, MOSCHED_HAZARD)};
    double sum = t->weight[TIME] * placement.finish;
    for (size_t i = ENERGY; i < TERMS; i++) {
        if (t->weight[i] > 0 && t->mean[i] > 0) {
            sum += t->weight[i] * t->mean[TIME] * (amounts[i] / t->mean[i]);
        }
    }
    return fmin(sum, DBL_MAX);
}

static mosched_placement place(mosched_builder *builder, size_t task, void *context) {
    terms *t = context;
    for (size_t i = 0; i < TERMS; i++) {
        t->mean[i] = mean_estimate(mosched_builder_problem(builder), task, METRICS[i]);
    }
    return mosched_builder_cheapest(builder, task, MOSCHED_INSERT, MOSCHED_ALL_LEVELS, weighted_sum,
                                    t);
}

static mosched_status schedule(mosched_run *run, mosched_error *error) {
    terms t = {{0}, {0}};
    for (size_t i = 0; i < TERMS; i++) {
        t.weight[i] = mosched_options_number(mosched_run_options(run), OPTIONS[i].name, 0);
    }
    return mosched_run_list(run, NULL, place, &t, error);
}

const mosched_scheduler ms_reas = {
    .descriptor = {MOSCHED_SCHEDULER("reas", MOSCHED_FEATURE_GRAPHS),
                   .summary = "one schedule that weighs finish, energy and hazard",
                   MOSCHED_OPTIONS(OPTIONS)},
    .schedule = schedule,
};
