/* A batch scheduler's options from its entry, with their policies and searches. */
#ifndef MS_SETUP_BATCH_OPTIONS_H
#define MS_SETUP_BATCH_OPTIONS_H

#include "core/model/options.h"
#include "experiments/setup/plugins.h"

static inline bool ms_is_batch(const mosched_descriptor *scheduler) {
    return scheduler->features & MOSCHED_FEATURE_BATCH;
}

/* The entry must have no sweeps left. Free the options even after a failure. */
mosched_status ms_batch_options(const ms_plugins *plugins, const mosched_descriptor *scheduler,
                                const ms_value *entry, ms_arena *arena, mosched_options **options,
                                mosched_error *error);

/* The options of the policies that `options` has or may choose, by number; NULL past the last. */
const mosched_options *ms_policy_at(const mosched_options *options, size_t index);

#endif
