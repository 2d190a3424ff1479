/* MSLBL: Chen, Xie, Li, Bai, Fan and Li 2017, "Efficient task scheduling for budget constrained
 * parallel applications on heterogeneous cloud computing systems". The budget level is how far the
 * budget lies from the least total cost to the most. Each later task is left that share of its own
 * range, and a task goes where it finishes first within the rest, with insertion.
 *
 * The paper has no DVFS. Here a lower level counts only where it is cheaper than all above it. */
#include "core/base/math.h"
#include "schedulers/aware/rationing.h"
#include "schedulers/builtins.h"

static double at_budget_level(ms_range task, ms_range all, double allowance, size_t tasks) {
    (void)tasks;
    const double level =
        all.most > all.least ? (allowance - all.least) / (all.most - all.least) : 0;
    return task.least + ms_min(ms_max(level, 0), 1) * (task.most - task.least);
}

static mosched_status schedule(mosched_run *run, mosched_error *error) {
    const ms_rationing rule = {.limited = MOSCHED_COST,
                               .limit_name = "budget",
                               .goal = MOSCHED_MAKESPAN,
                               .only_thrifty_levels = true,
                               .reserve = at_budget_level};
    return ms_run_rationing(run, &rule, error);
}

const mosched_scheduler ms_mslbl = {
    .descriptor = {MOSCHED_SCHEDULER("mslbl", MOSCHED_FEATURE_GRAPHS),
                   .summary = "a short schedule within the budget",
                   MOSCHED_OPTIONS(MS_RATIONING_OPTIONS)},
    .schedule = schedule,
};
