/* CPOP, Critical Path On a Processor: Topcuoglu, Hariri and Wu 2002. Ready tasks go by the longest
 * path through them. Those of the critical path all go to the node that runs that path fastest, and
 * the others where they finish first, with insertion. It takes O(e + v p log v).
 *
 * Of several critical paths it takes the one that starts, and goes on, with the earliest task in
 * the file. If no node can run the whole path, the one that can run most of it gets those tasks. */
#include "schedulers/builtins.h"
#include "schedulers/toolkit/list_run.h"

typedef struct critical_path {
    bool *holds; /* by task */
    size_t node;
} critical_path;

static size_t next_on_path(const mosched_problem *problem, const double *upward, size_t task) {
    const double rounding = 1e-12 * upward[task];
    const mosched_graph *graph = mosched_problem_graph(problem);
    size_t next = SIZE_MAX;
    double longest = -INFINITY;
    for (size_t i = 0; i < mosched_graph_child_count(graph, task); i++) {
        const mosched_link child = mosched_graph_child(graph, task, i);
        const double rest = mosched_mean_transfer_time(problem, child.bytes) + upward[child.task];
        if (rest > longest + rounding) {
            longest = rest;
            next = child.task;
        }
    }
    return next;
}

/* Fills `path`, and returns its length. */
static size_t find_path(const mosched_problem *problem, const double *upward, size_t *path) {
    size_t task = SIZE_MAX;
    for (size_t entry = 0; entry < ms_task_count(problem); entry++) {
        if (mosched_graph_parent_count(mosched_problem_graph(problem), entry) == 0 &&
            (task == SIZE_MAX || upward[entry] > upward[task])) {
            task = entry;
        }
    }
    size_t length = 0;
    for (; task != SIZE_MAX; task = next_on_path(problem, upward, task)) {
        path[length++] = task;
    }
    return length;
}

static size_t best_node_for(const mosched_problem *problem, const size_t *path, size_t length) {
    size_t best = 0;
    size_t most = 0;
    double least = INFINITY;
    for (size_t node = 0; node < ms_node_count(problem); node++) {
        size_t able = 0;
        double seconds = 0;
        for (size_t i = 0; i < length; i++) {
            if (mosched_problem_can_run(problem, path[i], node)) {
                able++;
                seconds += ms_top_duration(problem, path[i], node);
            }
        }
        if (able > most || (able == most && seconds < least)) {
            best = node;
            most = able;
            least = seconds;
        }
    }
    return best;
}

static mosched_placement place(mosched_builder *builder, size_t task, void *context) {
    const critical_path *critical = context;
    const mosched_problem *problem = mosched_builder_problem(builder);
    return critical->holds[task] && mosched_problem_can_run(problem, task, critical->node)
               ? mosched_builder_try(builder, task, critical->node,
                                     ms_top_level(problem, critical->node), MOSCHED_INSERT)
               : mosched_builder_earliest_finish(builder, task, MOSCHED_INSERT);
}

static mosched_status schedule(mosched_run *run, mosched_error *error) {
    const mosched_problem *problem = mosched_run_problem(run);
    double *ranks = MS_RUN_NEW(run, double, ms_task_count(problem));
    size_t *path = MS_RUN_NEW(run, size_t, ms_task_count(problem));
    critical_path critical = {.holds = MS_RUN_NEW(run, bool, ms_task_count(problem))};
    if (!ranks || !path || !critical.holds) {
        return MS_NO_MEMORY(error);
    }
    mosched_upward_ranks(problem, ranks);
    const size_t length = find_path(problem, ranks, path);
    for (size_t i = 0; i < length; i++) {
        critical.holds[path[i]] = true;
    }
    critical.node = best_node_for(problem, path, length);
    MS_TRY(mosched_path_lengths(problem, ranks, error));
    return mosched_run_list(run, ranks, place, &critical, error);
}

const mosched_scheduler ms_cpop = {
    .descriptor = {MOSCHED_SCHEDULER("cpop", MOSCHED_FEATURE_GRAPHS),
                   .summary = "the critical path on one node, the rest by earliest finish"},
    .schedule = schedule,
};
