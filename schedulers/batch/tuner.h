/* Solving a job log's problem: one simulation, or a search over the options that are marked for it.
 */
#ifndef MS_BATCH_TUNER_H
#define MS_BATCH_TUNER_H

#include "mosched/solve.h"

/* Fills an empty front. */
mosched_status ms_solve_batch(const mosched_problem *problem, const mosched_options *options,
                              const mosched_settings *settings, mosched_front *front,
                              mosched_error *error);

#endif
