/* Best replies in the game that bills.h defines. When a task moves, its bill changes by exactly as
 * much as this potential (Monderer and Shapley 1996):
 *
 *   all tasks' rates and tolls + the edges between nodes + congestion * (each node's seconds)^2 / 2
 *   + waking * the nodes in use + time * max(target, makespan).
 *
 * Every move lowers it, and there are finitely many plans, so the replies come to an end. A round
 * of them takes O(e log e + v p l), for p nodes of l levels. */
#ifndef MS_OPTIMIZERS_TASK_GAME_H
#define MS_OPTIMIZERS_TASK_GAME_H

#include "game/optimizers/bills.h"
#include "mosched/scheduler.h"

/* One thread's working memory. */
typedef struct ms_task_game {
    ms_bills bills;
    uint32_t *positions; /* by task */
    ms_heap overdue;     /* inputs that would be late, the latest first, by their task's position */
} ms_task_game;

/* The arena has failed if memory ran out. */
ms_task_game ms_task_game_create(const ms_setting *setting, ms_arena *arena);

/* Lets each task in turn move to its best reply, and returns true if any did. */
bool ms_task_game_round(ms_task_game *game, const ms_tariff *tariff, mosched_step *plan);
/* Plays until no task moves, or the rounds or the effort run out. The plan then has the order of
 * its printed schedule, and the certificate holds for that order. */
mosched_certificate ms_task_game_settle(ms_task_game *game, const ms_tariff *tariff,
                                        size_t most_rounds, const mosched_effort *effort,
                                        mosched_step *plan);

#endif
