/* What nodes are worth to a user who has a workload and a budget. */
#include <stdlib.h>

#include "core/base/math.h"
#include "core/model/problem.h"
#include "experiments/setup/market.h"

/* A task's part of the workload: its time on the fastest type that has nodes. */
static double weight_of(const mosched_problem *problem, size_t task) {
    double least = INFINITY;
    for (size_t i = 0; i < problem->platform->type_count; i++) {
        if (problem->platform->types[i].count) {
            least = ms_min(least, ms_top_time(&problem->tables, task, i));
        }
    }
    return least;
}

/* The most rent per hour at which the tasks that can run on the type, at its top level, would keep
 * their part of the budget. */
static double value_of(const mosched_platform *platform, const ms_node_type *type, double budget,
                       double seconds) {
    const double electricity = type->levels[type->level_count - 1].state.watts *
                               platform->cooling_factor * platform->price.mean;
    const double value = seconds > 0 ? (budget / seconds - electricity) * MS_SECONDS_PER_HOUR : 0;
    return value > 0 ? ms_min(value, MS_MARKET_EXTREME) : 0;
}

static void set_values(const mosched_problem *problem, const ms_user *user, double *weights) {
    const size_t tasks = problem->graph->tasks.count;
    double total = 0;
    for (size_t task = 0; task < tasks; task++) {
        weights[task] = weight_of(problem, task);
        total += weights[task];
    }
    for (size_t i = 0; total > 0 && i < problem->platform->type_count; i++) {
        double weight = 0;
        double seconds = 0;
        for (size_t task = 0; task < tasks; task++) {
            const double time = ms_top_time(&problem->tables, task, i);
            weight += isfinite(time) ? weights[task] : 0;
            const double cores = (double)problem->platform->types[i].cores;
            seconds += isfinite(time) ? time * ms_min(problem->tables.cores[task] / cores, 1) : 0;
        }
        user->values[i] = value_of(problem->platform, &problem->platform->types[i],
                                   user->budget * (weight / total), seconds);
    }
}

/* At the market's own prices a relative budget would be circular, so this is at the listed ones. */
static mosched_status appraise(mosched_problem *problem, ms_user *user, double *allowance,
                               mosched_error *error) {
    ms_limit_rule rules[MS_LIMIT_COUNT] = {[MS_LIMIT_BUDGET] = user->budget_rule};
    double limits[MS_LIMIT_COUNT];
    mosched_metrics heft;
    MS_TRY(ms_limits_resolve(problem, rules, limits, &heft, error));
    user->budget = limits[MS_LIMIT_BUDGET];
    const double hours = heft.value[MOSCHED_MAKESPAN] / MS_SECONDS_PER_HOUR;
    *allowance = user->budget > 0 ? user->budget / hours : 0;
    double *weights = MS_NEW(&problem->arena, double, problem->graph->tasks.count);
    if (!weights) {
        return MS_NO_MEMORY(error);
    }
    set_values(problem, user, weights);
    return MOSCHED_OK;
}

mosched_status ms_user_appraise(ms_user *user, const mosched_platform *platform, double *allowance,
                                mosched_error *error) {
    mosched_problem *problem = NULL;
    MS_TRY(mosched_problem_create(user->workload->graph, platform, NULL, &problem, error));
    const mosched_status status = appraise(problem, user, allowance, error);
    mosched_problem_free(problem);
    return status;
}

static bool runs_on(const mosched_graph *graph, size_t task, const ms_node_type *type) {
    bool runs = !ms_task_has_times(graph, task);
    for (size_t i = graph->first_time[task]; !runs && i < graph->first_time[task + 1]; i++) {
        runs =
            ms_type_is_called(type, ms_names_get(&graph->type_names, graph->times.items[i].type));
    }
    return runs;
}

/* The type of the user's node that has this listed node's name, since a user's are numbered anew;
 * NULL if it won too few. */
static const ms_node_type *own_namesake(const ms_user *user, const mosched_platform *platform,
                                        size_t node) {
    const ms_node_type *listed = ms_type_of(platform, node);
    size_t number = strtoul(strrchr(mosched_platform_node_name(platform, node), '-') + 1, NULL, 10);
    for (size_t i = 0; i < platform->type_count; i++) {
        const size_t won = ms_are_namesakes(&platform->types[i], listed) ? user->nodes[i] : 0;
        if (number < won) {
            return &platform->types[i];
        }
        number -= won;
    }
    return NULL;
}

static bool has_node_for(const ms_user *user, const mosched_platform *platform, size_t task) {
    const mosched_graph *graph = user->workload->graph;
    const char *tie = mosched_graph_task_node(graph, task);
    const size_t node = tie ? ms_names_find(&platform->node_names, ms_span_of(tie)) : MS_NONE;
    if (node != MS_NONE) { /* a tie to no node at all is left for the problem to refuse */
        const ms_node_type *type = own_namesake(user, platform, node);
        return type && runs_on(graph, task, type);
    }
    bool found = false;
    for (size_t i = 0; !found && i < platform->type_count; i++) {
        found = user->nodes[i] && runs_on(graph, task, &platform->types[i]);
    }
    return found;
}

bool ms_user_can_run(const ms_user *user, const mosched_platform *platform) {
    bool can = true;
    for (size_t task = 0; can && task < user->workload->graph->tasks.count; task++) {
        can = has_node_for(user, platform, task);
    }
    return can;
}
