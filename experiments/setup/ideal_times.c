#include "experiments/setup/ideal_times.h"

#include <stdlib.h>

#include "core/model/problem.h"
#include "mosched/ranks.h"

/* Returns the node's time for all tasks, and lowers each task's `least` to its time there. */
static double try_node(const mosched_problem *problem, size_t node, double *least) {
    const size_t top = problem->tables.nodes[node].levels - 1;
    double total = 0;
    for (size_t task = 0; task < problem->graph->tasks.count; task++) {
        const double time = mosched_problem_duration(problem, task, node, top);
        least[task] = fmin(least[task], time);
        total += time;
    }
    return total;
}

/* Nodes of a type are alike, but for tasks that are tied to one. Gives each of those its time
 * there, and returns the last such node; else MS_NONE. */
static size_t time_tied_tasks(const mosched_problem *problem, double *least) {
    const ms_tables *tables = &problem->tables;
    size_t node = MS_NONE;
    for (size_t task = 0; tables->ties && task < problem->graph->tasks.count; task++) {
        if (tables->ties[task] != MS_UNTIED) {
            node = tables->ties[task];
            least[task] =
                mosched_problem_duration(problem, task, node, tables->nodes[node].levels - 1);
        }
    }
    return node;
}

mosched_status ms_ideal_times_of(const mosched_problem *problem, ms_ideal_times *ideal,
                                 mosched_error *error) {
    *ideal = (ms_ideal_times){NAN, NAN};
    if (problem->log) {
        return MOSCHED_OK;
    }
    const mosched_platform *platform = problem->platform;
    const size_t tasks = problem->graph->tasks.count;
    double *least = calloc(2 * tasks, sizeof *least);
    if (!least) {
        return MS_NO_MEMORY(error);
    }
    for (size_t task = 0; task < tasks; task++) {
        least[task] = INFINITY;
    }
    const size_t tied = time_tied_tasks(problem, least);
    for (size_t node = 0; node < platform->node_count; node++) {
        if (node == 0 || node == tied || platform->type_of[node] != platform->type_of[node - 1]) {
            const double total = try_node(problem, node, least);
            ideal->serial_time = fmin(ideal->serial_time, isinf(total) ? NAN : total);
        }
    }
    double *paths = least + tasks;
    mosched_static_levels(problem, least, paths);
    for (size_t task = 0; task < tasks; task++) {
        ideal->critical_path = fmax(ideal->critical_path, paths[task]);
    }
    free(least);
    return MOSCHED_OK;
}
