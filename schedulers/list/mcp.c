/* MCP, Modified Critical Path: Wu and Gajski 1990, "Hypertool: a programming aid for
 * message-passing systems". Tasks go by rising latest start to the node where they start first,
 * with insertion. A task's latest start is the critical path less its upward rank, so that is
 * falling rank.
 *
 * The paper settles ties by the sorted latest starts of all descendants. This takes the children's
 * alone, which brings O(v^2 log v) down to O(e log v + v p log v). Nodes may differ, as in hlfet.
 */
#include "core/base/memory.h"
#include "schedulers/builtins.h"
#include "schedulers/toolkit/list_run.h"

static int falling(const void *left, const void *right) {
    return MS_ORDER(*(const double *)right, *(const double *)left);
}

static mosched_placement place(mosched_builder *builder, size_t task, void *context) {
    (void)context;
    return mosched_builder_earliest_start(builder, task, MOSCHED_INSERT);
}

static mosched_status schedule(mosched_run *run, mosched_error *error) {
    const mosched_problem *problem = mosched_run_problem(run);
    const mosched_graph *graph = mosched_problem_graph(problem);
    const size_t tasks = ms_task_count(problem);
    double *ranks = MS_RUN_NEW(run, double, tasks);
    double *values = MS_RUN_NEW(run, double, tasks + mosched_graph_edge_count(graph));
    mosched_keys *keys = MS_RUN_NEW(run, mosched_keys, tasks);
    if (!ranks || !values || !keys) {
        return MS_NO_MEMORY(error);
    }
    mosched_upward_ranks(problem, ranks);
    for (size_t task = 0; task < tasks; task++) {
        const size_t children = mosched_graph_child_count(graph, task);
        keys[task] = (mosched_keys){values, 1 + children};
        *values++ = ranks[task];
        for (size_t i = 0; i < children; i++) {
            values[i] = ranks[mosched_graph_child(graph, task, i).task];
        }
        ms_sort(values, children, sizeof *values, falling);
        values += children;
    }
    MS_TRY(mosched_priorities_from_keys(problem, keys, ranks, error));
    return mosched_run_list(run, ranks, place, NULL, error);
}

const mosched_scheduler ms_mcp = {
    .descriptor = {MOSCHED_SCHEDULER("mcp", MOSCHED_FEATURE_GRAPHS),
                   .summary = "earliest start by latest allowed start, with insertion"},
    .schedule = schedule,
};
