/* An experiment is on task graphs or on job logs, and all its parts must suit that kind. */
#ifndef MS_SETUP_KINDS_H
#define MS_SETUP_KINDS_H

#include "experiments/setup/experiment.h"

/* Refuses a workload of another kind than the experiment's first. */
mosched_status ms_check_same_kind(const ms_experiment *experiment,
                                  const ms_workload_choice *workload, ms_place place,
                                  mosched_error *error);
/* Refuses schedulers, objectives, limits and games that are for the other kind. */
mosched_status ms_check_parts_suit(const ms_experiment *experiment, mosched_error *error);

#endif
