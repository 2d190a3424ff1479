/* A builder's insides, for the toolkit's own files. */
#ifndef MS_TOOLKIT_BUILDER_H
#define MS_TOOLKIT_BUILDER_H

#include "core/base/math.h"
#include "core/base/sort.h"
#include "core/model/schedule.h"
#include "mosched/builder.h"
#include "schedulers/toolkit/timeline.h"

/* When a task's inputs are there. That is the same on every node but one: the node of the parent
 * whose data would arrive last. */
typedef struct ms_arrival {
    size_t task;
    double elsewhere;
    size_t node;
    double on_node;
} ms_arrival;

/* It catches up only when it is asked for, so that a fixed order pays nothing for it. */
typedef struct ms_ready_set {
    size_t *tasks;
    size_t count;
    uint32_t *position; /* by task: in `tasks` */
    uint32_t *waiting;  /* by task: its parents that are not placed */
    size_t seen;        /* how many placements it has taken in; MS_NONE to start afresh */
} ms_ready_set;

struct mosched_builder {
    ms_arena arena;
    const mosched_problem *problem;
    ms_timeline *timelines; /* by node */
    ms_gap_pool gaps;
    mosched_placement *placed; /* by task */
    bool *is_placed;           /* by task */
    uint32_t *sequence;        /* the tasks, as they were placed */
    size_t count;
    bool inserted; /* some task runs before one that was placed earlier on its node */
    double makespan, hottest;
    bool stuck; /* it was given `refused` */
    mosched_placement refused;
    ms_arrival arrival; /* of the task that was tried last */
    ms_ready_set ready;
    mosched_step *plan;
    ms_keyed *keys; /* two for each task, for sorting */
};

/* Clears the builder. With MOSCHED_APPEND it keeps no gaps, which is quicker. */
void ms_builder_restart(mosched_builder *builder, mosched_fit fit);
/* Makes the builder's `arrival` that of this task. */
void ms_builder_find_arrival(mosched_builder *builder, size_t task);

/* For the task of the builder's `arrival`. */
static inline double ms_builder_arrival(const mosched_builder *builder, size_t node) {
    return node == builder->arrival.node ? builder->arrival.on_node : builder->arrival.elsewhere;
}

static inline double ms_builder_start(const mosched_builder *builder, size_t node, double ready,
                                      double seconds, mosched_fit fit) {
    const ms_timeline *timeline = &builder->timelines[node];
    const ms_gap *gap =
        fit == MOSCHED_INSERT ? ms_timeline_gap(timeline, &builder->gaps, ready, seconds) : NULL;
    return ms_max(gap ? gap->from : timeline->free_at, ready);
}

static inline mosched_placement ms_no_placement(size_t task) {
    return (mosched_placement){{.task = (uint32_t)task}, INFINITY, INFINITY};
}

#endif
