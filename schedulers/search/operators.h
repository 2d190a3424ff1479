/* Genetic operators on plans. A plan is its own genome: its order, and each step's node and level.
 * Every operator takes valid plans to a valid plan, so nothing needs repair. */
#ifndef MS_SEARCH_OPERATORS_H
#define MS_SEARCH_OPERATORS_H

#include "core/base/memory.h"
#include "mosched/random.h"
#include "mosched/schedule.h"

/* One thread's working memory. */
typedef struct ms_breeder {
    const mosched_problem *problem;
    const mosched_graph *graph;
    const mosched_platform *platform;
    uint32_t task_count, node_count;
    uint8_t *marked;   /* by task; all zero between calls */
    uint32_t *waiting; /* by task */
} ms_breeder;

/* The arena has failed if memory ran out. */
ms_breeder ms_breeder_create(const mosched_problem *problem, ms_arena *arena);

/* A random order with parents first, on random nodes and levels. */
void ms_random_plan(const ms_breeder *b, mosched_random *random, mosched_step *plan);

/* Two-point crossover: the child follows the mother, then the father, then the mother again, each
 * time taking that parent's next steps whose tasks it does not have yet. */
void ms_cross(const ms_breeder *b, const mosched_step *mother, const mosched_step *father,
              mosched_random *random, mosched_step *child);

/* Makes one or a few random changes: to a step's node or level, to its place between its last
 * parent and its first child, or to the level or node of a stretch of one node's steps. */
void ms_mutate(const ms_breeder *b, mosched_random *random, mosched_step *plan);
/* The same for some of a plan's steps, at least one, which keep their order. */
void ms_reassign(const ms_breeder *b, mosched_random *random, mosched_step *steps, size_t count);

#endif
