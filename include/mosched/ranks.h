/* Priorities, the first half of a list scheduler. Every array has one entry for each task. */
#ifndef MOSCHED_RANKS_H
#define MOSCHED_RANKS_H

#include "mosched/problem.h"

MOSCHED_BEGIN

/* A task's time at the top level, averaged over the nodes that can run it. */
MOSCHED_API double mosched_mean_time(const mosched_problem *problem, size_t task);
/* Averaged over the pairs of different nodes; 0 if there is only one node. */
MOSCHED_API double mosched_mean_transfer_time(const mosched_problem *problem, double bytes);

/* By those means: the longest path from a task's start to the graph's end. */
MOSCHED_API void mosched_upward_ranks(const mosched_problem *problem, double *ranks);
/* The longest path from the graph's start to the task's start. */
MOSCHED_API void mosched_downward_ranks(const mosched_problem *problem, double *ranks);
/* The longest path through the task: the sum of the two. It is rounded to twelve digits of the
 * longest, so that the tasks of one path are equal. */
MOSCHED_API mosched_status mosched_path_lengths(const mosched_problem *problem, double *lengths,
                                                mosched_error *error);
/* Upward ranks without the transfers. `times` replaces the tasks' mean times; it may be NULL. */
MOSCHED_API void mosched_static_levels(const mosched_problem *problem, const double *times,
                                       double *levels);

/* Some numbers that rank a task. */
typedef struct mosched_keys {
    const double *values;
    size_t count;
} mosched_keys;

/* Gives a higher priority for a higher first key, at a tie for a higher second key, and so on. Of
 * two lists that agree until one ends, the shorter is higher. */
MOSCHED_API mosched_status mosched_priorities_from_keys(const mosched_problem *problem,
                                                        const mosched_keys *keys,
                                                        double *priorities, mosched_error *error);

/* Fills `order` by taking, again and again, the task of highest priority among those whose parents
 * are taken. Ties go to the first in mosched_graph_sorted_task's order. Refuses a NaN. */
MOSCHED_API mosched_status mosched_order_by_priority(const mosched_problem *problem,
                                                     const double *priorities, size_t *order,
                                                     mosched_error *error);

MOSCHED_END
#endif
