/* HLFET, Highest Level First with Estimated Times: Adam, Chandy and Dickson 1974, "A comparison of
 * list schedules for parallel processing systems". Tasks go by falling static level to the node
 * where they start first, without insertion. It takes O(e + v p + v log v).
 *
 * The paper's nodes are identical. Here levels use mean times, and of nodes with the same start the
 * one that finishes first is taken. */
#include "schedulers/builtins.h"
#include "schedulers/toolkit/list_run.h"

static mosched_placement place(mosched_builder *builder, size_t task, void *context) {
    (void)context;
    return mosched_builder_earliest_start(builder, task, MOSCHED_APPEND);
}

static mosched_status schedule(mosched_run *run, mosched_error *error) {
    const mosched_problem *problem = mosched_run_problem(run);
    double *levels = MS_RUN_NEW(run, double, ms_task_count(problem));
    if (!levels) {
        return MS_NO_MEMORY(error);
    }
    mosched_static_levels(problem, NULL, levels);
    return mosched_run_list(run, levels, place, NULL, error);
}

const mosched_scheduler ms_hlfet = {
    .descriptor = {MOSCHED_SCHEDULER("hlfet", MOSCHED_FEATURE_GRAPHS),
                   .summary = "earliest start by static level"},
    .schedule = schedule,
};
