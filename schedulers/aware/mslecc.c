/* MSLECC: Xiao, Xie, Li and Li 2016, "Minimizing schedule length of energy consumption constrained
 * parallel applications on heterogeneous distributed systems". Each later task is left the least
 * energy that it can run on, and a task takes the node and level where it finishes first within the
 * rest, with insertion. So the first tasks run fast, and the last ones slowly. */
#include "schedulers/aware/rationing.h"
#include "schedulers/builtins.h"

static double its_least(ms_range task, ms_range all, double allowance, size_t tasks) {
    (void)all;
    (void)allowance;
    (void)tasks;
    return task.least;
}

static mosched_status schedule(mosched_run *run, mosched_error *error) {
    const ms_rationing rule = {.limited = MOSCHED_ENERGY,
                               .limit_name = "energy_budget",
                               .goal = MOSCHED_MAKESPAN,
                               .reserve = its_least};
    return ms_run_rationing(run, &rule, error);
}

const mosched_scheduler ms_mslecc = {
    .descriptor = {MOSCHED_SCHEDULER("mslecc", MOSCHED_FEATURE_GRAPHS),
                   .summary = "a short schedule within the energy_budget",
                   .options = MS_RATIONING_OPTIONS, .option_count = 1},
    .schedule = schedule,
};
