/* The ready tasks, kept so that the one that can start first is found without looking at them all.
 *
 * A task's inputs reach all nodes of a type at one time, but for one node that may have them
 * sooner. So it queues for each type, and for that node. All tasks of a queue find room at the same
 * time: a shared node has a queue for each width. Of those whose inputs are there by then, the most
 * preferred is the queue's first; if there is none, the one whose inputs come next. */
#ifndef MS_LIST_START_QUEUES_H
#define MS_LIST_START_QUEUES_H

#include "schedulers/toolkit/builder.h"

typedef struct ms_start_queues {
    mosched_builder *builder;
    ms_keyed *preferred; /* the tasks, the most preferred first */
    size_t *places;      /* by task: in `preferred` */
    MS_ARRAY(struct ms_start_queue) queues;
    size_t *newest; /* by node, then by type: the last queue that was made for it, or MS_NONE */
    double work;    /* so far, as pace.h counts it */
} ms_start_queues;

/* Ties go to the higher priority, then to the earlier task in the file. The arena has failed if
 * memory ran out. Free the queues in any case. */
ms_start_queues ms_start_queues_create(mosched_builder *builder, const double *priorities,
                                       ms_arena *arena);
void ms_start_queues_free(ms_start_queues *all);

/* The task must be ready. It leaves the queues by being placed. False if memory ran out. */
bool ms_start_queues_add(ms_start_queues *all, size_t task);
/* The task that can start first, without insertion; there must be one. Call it once after each
 * placement, with that node. */
size_t ms_start_queues_first(ms_start_queues *all, size_t last_node);

#endif
