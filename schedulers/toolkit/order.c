/* From priorities to an order of the tasks. */
#include <stdlib.h>

#include "core/base/sort.h"
#include "core/model/problem.h"
#include "mosched/ranks.h"

static bool never_rises(const mosched_graph *graph, const double *priorities) {
    for (size_t i = 0; i < graph->edges.count; i++) {
        if (priorities[graph->edges.items[i].to] > priorities[graph->edges.items[i].from]) {
            return false;
        }
    }
    return true;
}

static ms_keyed keyed(const mosched_graph *graph, const double *priorities, size_t task) {
    return (ms_keyed){-priorities[task], graph->sorted_rank[task]};
}

/* Where no child outranks its parent, a plain sort gives the same order sooner. */
static void order_by_sorting(const mosched_graph *graph, const double *priorities, ms_keyed *keys,
                             size_t *order) {
    for (size_t position = 0; position < graph->tasks.count; position++) {
        keys[position] = keyed(graph, priorities, graph->sorted[position]);
    }
    ms_sort_keyed(keys, keys + graph->tasks.count, graph->tasks.count);
    for (size_t i = 0; i < graph->tasks.count; i++) {
        order[i] = graph->sorted[keys[i].index];
    }
}

static void order_by_heap(const mosched_graph *graph, const double *priorities, ms_keyed *keys,
                          size_t *order) {
    ms_heap ready = {.items = keys};
    ms_keyed *waiting = keys + graph->tasks.count; /* by task; the index counts its parents */
    for (size_t task = 0; task < graph->tasks.count; task++) {
        waiting[task].index = mosched_graph_parent_count(graph, task);
        if (!waiting[task].index) {
            ms_heap_push(&ready, keyed(graph, priorities, task));
        }
    }
    while (ready.count) {
        const size_t task = *order++ = graph->sorted[ms_heap_pop(&ready).index];
        for (size_t i = 0; i < mosched_graph_child_count(graph, task); i++) {
            const size_t child = mosched_graph_child(graph, task, i).task;
            if (--waiting[child].index == 0) {
                ms_heap_push(&ready, keyed(graph, priorities, child));
            }
        }
    }
}

static mosched_status refuse_nan(const mosched_graph *graph, size_t task, mosched_error *error) {
    return MS_FAIL(error, MOSCHED_FAILED, MS_NOWHERE,
                   "the priority of task '%.300s' is not a number",
                   mosched_graph_task_name(graph, task));
}

mosched_status mosched_order_by_priority(const mosched_problem *problem, const double *priorities,
                                         size_t *order, mosched_error *error) {
    const mosched_graph *graph = problem->graph;
    for (size_t task = 0; task < graph->tasks.count; task++) {
        MS_TRY(isnan(priorities[task]) ? refuse_nan(graph, task, error) : MOSCHED_OK);
    }
    ms_keyed *keys = calloc(2 * graph->tasks.count + 1, sizeof *keys);
    if (!keys) {
        return MS_NO_MEMORY(error);
    }
    (never_rises(graph, priorities) ? order_by_sorting : order_by_heap)(graph, priorities, keys,
                                                                        order);
    free(keys);
    return MOSCHED_OK;
}

static int by_rising_keys(const void *left, const void *right) {
    const mosched_keys *a = *(const mosched_keys *const *)left;
    const mosched_keys *b = *(const mosched_keys *const *)right;
    for (size_t i = 0; i < a->count && i < b->count; i++) {
        if (a->values[i] != b->values[i]) {
            return MS_ORDER(a->values[i], b->values[i]);
        }
    }
    return MS_ORDER(b->count, a->count);
}

mosched_status mosched_priorities_from_keys(const mosched_problem *problem,
                                            const mosched_keys *keys, double *priorities,
                                            mosched_error *error) {
    const size_t tasks = problem->graph->tasks.count;
    for (size_t task = 0; task < tasks; task++) {
        for (size_t i = 0; i < keys[task].count; i++) {
            MS_TRY(isnan(keys[task].values[i]) ? refuse_nan(problem->graph, task, error)
                                               : MOSCHED_OK);
        }
    }
    const mosched_keys **sorted = calloc(tasks + 1, sizeof *sorted);
    if (!sorted) {
        return MS_NO_MEMORY(error);
    }
    for (size_t task = 0; task < tasks; task++) {
        sorted[task] = &keys[task];
    }
    ms_sort(sorted, tasks, sizeof *sorted, by_rising_keys);
    double priority = 0;
    for (size_t i = 0; i < tasks; i++) {
        priority += i > 0 && by_rising_keys(&sorted[i - 1], &sorted[i]) != 0;
        priorities[sorted[i] - keys] = priority;
    }
    free(sorted);
    return MOSCHED_OK;
}
