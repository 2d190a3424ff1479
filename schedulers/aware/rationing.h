/* List scheduling under one limit. An allowance is shared out ahead as a reserve for each task.
 * Tasks go by upward rank, and each may use what is left after the reserves of those that follow
 * it.
 *
 * The papers' metrics are sums over the tasks, and then the allowance is the limit. Here idle time
 * and temperature count too, so the tasks' amounts are estimates. Where the evaluator disagrees
 * with them, the largest allowance whose schedule keeps the limit is searched for, in at most 30
 * passes of O(e + v p log v); l times that for l levels with billing periods. Where transfers
 * count, a task with k parents adds O(k l min(k, p)). Those two may be refused as too long. */
#ifndef MS_AWARE_RATIONING_H
#define MS_AWARE_RATIONING_H

#include "mosched/scheduler.h"

/* The least and the most that can be used, over all nodes and levels. */
typedef struct ms_range {
    double least, most;
} ms_range;

typedef struct ms_rationing {
    mosched_metric limited;
    const char *limit_name; /* as an experiment file has it */
    /* What each task minimizes within its share: its finish for makespan, else its estimate. */
    mosched_metric goal;
    /* Leaves out of the ranges each level that uses no less than a faster one of its node. */
    bool only_thrifty_levels;
    double (*reserve)(ms_range task, ms_range all, double allowance, size_t tasks);
} ms_rationing;

/* The second is `patient`, which a limit on energy has no use for. */
extern const mosched_option MS_RATIONING_OPTIONS[2];

mosched_status ms_run_rationing(mosched_run *run, const ms_rationing *rule, mosched_error *error);

#endif
