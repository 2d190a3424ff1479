/* Setting up a simulation from a batch scheduler's options. */
#ifndef MS_BATCH_SETUP_H
#define MS_BATCH_SETUP_H

#include "core/batch/simulation.h"

/* Takes a batch with its problem, replay and notes, and all else zero. `power` holds the options of
 * the power policy, or is NULL for always-on. It ends with the calls of `begin`. */
mosched_status ms_batch_set_up(mosched_batch *batch, const mosched_options *options,
                               const mosched_options *power, mosched_error *error);

#endif
