/* ESRG: Xie, Chen, Xiao, Xu, Li and Li 2017, "Energy-efficient fault-tolerant scheduling of
 * reliable parallel applications on heterogeneous distributed embedded systems". Each of n tasks is
 * expected to reach the n-th root of the reliability goal, which is an equal share of the hazard. A
 * task takes the node and level with the least energy within what is left, with insertion.
 *
 * Where the later tasks could not keep their equal shares, what they need is held back instead. */
#include "schedulers/aware/rationing.h"
#include "schedulers/builtins.h"

static double equal_share(ms_range task, ms_range all, double allowance, size_t tasks) {
    (void)task;
    (void)all;
    return allowance / (double)tasks;
}

static mosched_status schedule(mosched_run *run, mosched_error *error) {
    const ms_rationing rule = {.limited = MOSCHED_RELIABILITY,
                               .limit_name = "min_reliability",
                               .goal = MOSCHED_ENERGY,
                               .reserve = equal_share};
    return ms_run_rationing(run, &rule, error);
}

const mosched_scheduler ms_esrg = {
    .descriptor = {MOSCHED_SCHEDULER("esrg", MOSCHED_FEATURE_GRAPHS),
                   .summary = "little energy within the min_reliability",
                   MOSCHED_OPTIONS(MS_RATIONING_OPTIONS)},
    .schedule = schedule,
};
