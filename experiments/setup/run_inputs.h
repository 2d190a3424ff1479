/* The files that a scheduler's path options name. They can differ from run to run, since a path may
 * hold {workload}, {stem}, {platform}, {run} or the name of a swept column. */
#ifndef MS_SETUP_RUN_INPUTS_H
#define MS_SETUP_RUN_INPUTS_H

#include "experiments/setup/experiment.h"

/* The scheduler's options with this run's paths and seed of failures. Free them even after a
 * failure. */
mosched_status ms_run_options(const ms_case *c, const ms_scheduler_choice *scheduler, size_t repeat,
                              mosched_options **options, mosched_error *error);
/* Fills the case's `inputs`, and lists the files among the experiment's sources. A file that is
 * missing is left for its run to report. */
mosched_status ms_case_hash_inputs(ms_experiment *experiment, ms_case *c, mosched_error *error);
/* True if they, or their policies', hold a path. */
bool ms_options_name_files(const mosched_options *options);

#endif
