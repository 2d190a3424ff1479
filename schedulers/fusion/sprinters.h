/* Fusion's searches for the makespan alone. Each is one long walk, which may get worse on the way,
 * and hands the population its shortest schedules. */
#ifndef MS_FUSION_SPRINTERS_H
#define MS_FUSION_SPRINTERS_H

#include "schedulers/fusion/annealer.h"
#include "schedulers/fusion/balancer.h"
#include "schedulers/fusion/breeding.h"

enum { MS_SPRINTERS = 4 }; /* whatever the number of threads, which must not change the result */

/* It has one of the two. */
typedef struct ms_sprinter {
    ms_annealer *annealer;
    ms_balancer *balancer;
    mosched_step *plan;
} ms_sprinter;

/* The arena has failed if memory ran out. */
ms_sprinter ms_sprinter_create(const ms_setting *setting, const mosched_step *plan,
                               mosched_random random, ms_arena *arena);
/* The share of the labour that they deserve now. */
double ms_sprinting_share(const ms_elite *elite);
/* The evaluations of one job, which takes well under a millisecond where the graph is small. */
size_t ms_sprint_length(const ms_setting *setting);
void ms_sprint(const ms_sprinter *sprinter, ms_nursery *nursery, ms_job *job);

#endif
