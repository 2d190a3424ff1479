/* The built-in batch schedulers, and their placements. */
#ifndef MS_SCHEDULERS_BATCH_BUILTINS_H
#define MS_SCHEDULERS_BATCH_BUILTINS_H

#include "core/batch/policies.h"
#include "mosched/scheduler.h"

extern const mosched_scheduler ms_fcfs, ms_easy, ms_conservative, ms_recorded;
extern const ms_placement_policy ms_coolest, ms_fault_aware, ms_suitability;

/* When `conservative`, as the scheduler of this simulation, will start a waiting job at the latest.
 */
double ms_conservative_reservation(const mosched_batch *batch, size_t job);

#endif
