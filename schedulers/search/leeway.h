/* Each task's room in a plan: when its inputs are there, and how late it may start if the plan is
 * to end by a target. A sweep takes the tasks in order, and may move each. The times before the
 * task at hand are new, and the latest starts after it depend on no earlier task, so a move is
 * judged exactly without timing the plan again. */
#ifndef MS_SEARCH_LEEWAY_H
#define MS_SEARCH_LEEWAY_H

#include "core/base/sort.h"
#include "schedulers/search/setting.h"

#define MS_NO_TASK UINT32_MAX

typedef struct ms_timed_task {
    double start, finish; /* as they were, until the sweep has passed it */
    double latest;        /* start */
    uint32_t next;        /* on its node */
    uint16_t node, level;
} ms_timed_task;

typedef struct ms_timed_node {
    double free_at;
    double next_start, next_latest; /* of its first task that the sweep has not reached */
    uint32_t next;
    bool used; /* by a task that the sweep has passed */
} ms_timed_node;

/* One thread's working memory. */
typedef struct ms_leeway {
    const ms_setting *setting;
    ms_timed_task *tasks;
    ms_timed_node *nodes;
    ms_keyed *keys; /* two for each task */
} ms_leeway;

/* The arena has failed if memory ran out. */
ms_leeway ms_leeway_create(const ms_setting *setting, ms_arena *arena);
/* Readies a sweep with no task on any node. */
void ms_leeway_clear(const ms_leeway *leeway, double target);
/* Readies a sweep through the plan. */
void ms_leeway_measure(const ms_leeway *leeway, const mosched_step *plan, double target);
/* Sorts the measured plan by a mix of the earliest starts, at 0, and the latest, at 1. Any mix
 * keeps parents first and each node's order, and so the schedule. */
void ms_leeway_sort(const ms_leeway *leeway, mosched_step *plan, double mix);
/* Measures the plan, and puts it in the order of a completed schedule: by start, then by finish,
 * then parents first. */
void ms_leeway_measure_in_time_order(const ms_leeway *leeway, mosched_step *plan, double target);

/* When the task's inputs would be on this node. */
static inline double ms_leeway_arrival(const ms_leeway *l, size_t task, size_t node) {
    const mosched_problem *problem = l->setting->problem;
    const mosched_graph *graph = problem->graph;
    double time = problem->tables.tasks[task].release;
    for (size_t edge = graph->first_parent[task]; edge < graph->first_parent[task + 1]; edge++) {
        const ms_timed_task *parent = &l->tasks[graph->edges.items[edge].from];
        time = ms_max(time, parent->finish + (parent->node != node) * problem->tables.delays[edge]);
    }
    return time;
}

/* The earliest start of a task that is on no node. */
static inline double ms_leeway_start(const ms_leeway *l, mosched_step step) {
    return ms_max(l->nodes[step.node].free_at, ms_leeway_arrival(l, step.task, step.node));
}

/* When it must end on this node, for its children's latest starts. */
static inline double ms_leeway_due(const ms_leeway *l, size_t task, size_t node) {
    const mosched_problem *problem = l->setting->problem;
    const mosched_graph *graph = problem->graph;
    double time = INFINITY;
    for (size_t i = graph->first_child[task]; i < graph->first_child[task + 1]; i++) {
        const size_t edge = graph->child_edges[i];
        const ms_timed_task *child = &l->tasks[graph->edges.items[edge].to];
        time = ms_min(time, child->latest - (child->node != node) * problem->tables.delays[edge]);
    }
    return time;
}

/* Those two times are the same on every node but one. */
typedef struct ms_window {
    size_t task;
    double from, to;
    size_t early_node, late_node;
} ms_window;

ms_window ms_window_of(const ms_leeway *leeway, size_t task);

/* The task's earliest start on a node. */
static inline double ms_window_start(const ms_leeway *l, const ms_window *window, size_t node) {
    return ms_max(l->nodes[node].free_at, node == window->early_node
                                              ? ms_leeway_arrival(l, window->task, node)
                                              : window->from);
}

/* Its latest finish there. */
static inline double ms_window_end(const ms_leeway *l, const ms_window *window, size_t node) {
    return ms_min(l->nodes[node].next_latest,
                  node == window->late_node ? ms_leeway_due(l, window->task, node) : window->to);
}

static inline void ms_leeway_aim(const ms_leeway *l, ms_timed_node *node, uint32_t next,
                                 double target) {
    node->next = next;
    node->next_start = next == MS_NO_TASK ? target : l->tasks[next].start;
    node->next_latest = next == MS_NO_TASK ? target : l->tasks[next].latest;
}

/* Takes the sweep's next task off its node. */
static inline void ms_leeway_lift(const ms_leeway *l, size_t task, double target) {
    ms_leeway_aim(l, &l->nodes[l->tasks[task].node], l->tasks[task].next, target);
}

/* Puts it down again, on the same node or another. */
static inline void ms_leeway_put(const ms_leeway *l, mosched_step step, double start) {
    ms_timed_task *task = &l->tasks[step.task];
    task->node = step.node;
    task->level = step.level;
    task->finish = start + ms_duration(&l->setting->problem->tables, step);
    l->nodes[step.node].free_at = task->finish;
    l->nodes[step.node].used = true;
}

#endif
