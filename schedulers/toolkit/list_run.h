/* What the list schedulers have in common, beyond the public API. */
#ifndef MS_TOOLKIT_LIST_RUN_H
#define MS_TOOLKIT_LIST_RUN_H

#include <math.h>

#include "core/base/error.h"
#include "core/base/math.h"
#include "mosched/mosched.h"

#define MS_RUN_NEW(run, type, count) ((type *)mosched_run_alloc(run, count, sizeof(type)))

static inline size_t ms_task_count(const mosched_problem *problem) {
    return mosched_graph_task_count(mosched_problem_graph(problem));
}

static inline size_t ms_node_count(const mosched_problem *problem) {
    return mosched_platform_node_count(mosched_problem_platform(problem));
}

static inline size_t ms_top_level(const mosched_problem *problem, size_t node) {
    return mosched_platform_level_count(mosched_problem_platform(problem), node) - 1;
}

/* Infinite where the task cannot run. */
static inline double ms_top_duration(const mosched_problem *problem, size_t task, size_t node) {
    return mosched_problem_duration(problem, task, node, ms_top_level(problem, node));
}

/* The order of mosched_run_list, in the run's memory. NULL priorities are the upward ranks. */
mosched_status ms_run_order(mosched_run *run, const double *priorities, const size_t **order,
                            mosched_error *error);
/* Now and then reports that `done` tasks are placed. False once the run is cancelled. */
bool ms_run_goes_on(mosched_run *run, size_t done);

#endif
