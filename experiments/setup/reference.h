/* What a log's results are measured against: EASY with its default options, on nodes that are
 * always on. */
#ifndef MS_SETUP_REFERENCE_H
#define MS_SETUP_REFERENCE_H

#include "experiments/setup/experiment.h"

/* Makes the experiment's `reference` options. */
mosched_status ms_reference_prepare(ms_experiment *experiment, mosched_error *error);
/* True if these options give the reference, so that their run can stand for it. */
bool ms_is_reference(const ms_experiment *experiment, const mosched_options *options);
/* Fills the case's reference. `problem` is the case's. */
mosched_status ms_reference_simulate(const ms_experiment *experiment,
                                     const mosched_problem *problem, ms_case *c,
                                     mosched_error *error);
/* Fills it from an earlier case instead, if that has the same log and platform, and knows it. */
void ms_reference_share(const ms_case *earlier, ms_case *c);

#endif
