/* Simulated annealing for the makespan alone, at the top levels.
 *
 * A step disturbs the schedule, rebuilds it backward from the end with the tasks in the order that
 * they finished, and then forward again. Undisturbed, such a pair of passes never lengthens a
 * schedule, and it closes the gaps that a move leaves. */
#ifndef MS_FUSION_ANNEALER_H
#define MS_FUSION_ANNEALER_H

#include "schedulers/search/setting.h"

typedef struct ms_annealer ms_annealer;

/* Starts from a plan. NULL, with the arena failed, if memory ran out. */
ms_annealer *ms_annealer_create(const ms_setting *setting, const mosched_step *plan,
                                mosched_random random, ms_arena *arena);
/* Goes on where it left off. If it finds its shortest plan yet, it writes that and returns true. */
bool ms_anneal(ms_annealer *annealer, size_t steps, mosched_step *plan);

#endif
