#include "experiments/setup/reference.h"

#include "core/model/options.h"
#include "core/text/fields.h"
#include "experiments/setup/scheduler_entry.h"
#include "mosched/replay.h"

/* By way of an entry, so that it comes out the same as a user's plain `easy`. */
mosched_status ms_reference_prepare(ms_experiment *experiment, mosched_error *error) {
    ms_arena *arena = &experiment->arena;
    ms_value entry = ms_value_map(MS_NOWHERE);
    entry = ms_value_with(arena, &entry, "name", ms_value_bare("easy", MS_NOWHERE));
    MS_TRY(arena->failed ? MS_NO_MEMORY(error)
                         : ms_scheduler_entry_resolve(&experiment->plugins, &entry, arena, error));
    return ms_scheduler_entry_options(&experiment->plugins, &entry, arena, &experiment->reference,
                                      error);
}

bool ms_is_reference(const ms_experiment *experiment, const mosched_options *options) {
    ms_digest digests[] = {ms_digest_start(), ms_digest_start()};
    ms_options_digest(experiment->reference, &digests[0]);
    ms_options_digest(options, &digests[1]);
    return ms_equal(ms_digest_hash(&digests[0]).hex, ms_digest_hash(&digests[1]).hex);
}

mosched_status ms_reference_simulate(const ms_experiment *experiment,
                                     const mosched_problem *problem, ms_case *c,
                                     mosched_error *error) {
    mosched_replay *replay = NULL;
    MS_TRY(mosched_simulate(problem, experiment->reference, NULL, NULL, &replay, error));
    c->reference = *mosched_replay_metrics(replay);
    c->has_reference = true;
    mosched_replay_free(replay);
    return MOSCHED_OK;
}

void ms_reference_share(const ms_case *earlier, ms_case *c) {
    if (!c->has_reference && earlier->has_reference && earlier->workload == c->workload &&
        earlier->platform->platform == c->platform->platform) {
        c->reference = earlier->reference;
        c->has_reference = true;
    }
}
