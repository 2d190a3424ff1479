/* A builder's ready set. Tasks that turn ready join its end, after the placed one has left. */
#include "schedulers/toolkit/builder.h"

static void add(ms_ready_set *ready, size_t task) {
    ready->position[task] = (uint32_t)ready->count;
    ready->tasks[ready->count++] = task;
}

static void start_afresh(ms_ready_set *ready, const mosched_graph *graph) {
    ready->count = ready->seen = 0;
    for (size_t task = 0; task < graph->tasks.count; task++) {
        ready->waiting[task] = graph->first_parent[task + 1] - graph->first_parent[task];
        if (!ready->waiting[task]) {
            add(ready, task);
        }
    }
}

static void take_in(ms_ready_set *ready, const mosched_graph *graph, size_t task) {
    if (ready->waiting[task]) {
        ready->waiting[task] = UINT32_MAX; /* placed before its parents: it must not turn ready */
    } else {
        const size_t last = ready->tasks[--ready->count];
        ready->tasks[ready->position[task]] = last;
        ready->position[last] = ready->position[task];
    }
    for (size_t i = graph->first_child[task]; i < graph->first_child[task + 1]; i++) {
        const size_t child = graph->edges.items[graph->child_edges[i]].to;
        if (--ready->waiting[child] == 0) {
            add(ready, child);
        }
    }
}

size_t mosched_builder_ready(mosched_builder *builder, const size_t **tasks) {
    ms_ready_set *ready = &builder->ready;
    if (ready->seen == MS_NONE) {
        start_afresh(ready, builder->problem->graph);
    }
    while (ready->seen < builder->count) {
        take_in(ready, builder->problem->graph, builder->sequence[ready->seen++]);
    }
    *tasks = ready->tasks;
    return builder->stuck ? 0 : ready->count; /* which ends a loop that would never get further */
}
