#include "core/batch/replay.h"

#include <stdlib.h>

void mosched_replay_free(mosched_replay *replay) {
    if (replay) {
        free(replay->jobs);
        free(replay->blocks.items);
        free(replay->nodes);
        free(replay->samples.items);
        free(replay);
    }
}

const mosched_metrics *mosched_replay_metrics(const mosched_replay *replay) {
    return &replay->metrics;
}

size_t mosched_replay_job_count(const mosched_replay *replay) {
    return replay->problem->batch.job_count;
}

size_t mosched_replay_logged_job(const mosched_replay *replay, size_t job) {
    return replay->problem->batch.jobs[job].logged;
}

double mosched_replay_start(const mosched_replay *replay, size_t job) {
    return replay->jobs[job].start;
}

double mosched_replay_finish(const mosched_replay *replay, size_t job) {
    return replay->jobs[job].finish;
}

size_t mosched_replay_blocks(const mosched_replay *replay, size_t job,
                             const mosched_block **blocks) {
    *blocks = replay->blocks.items + replay->jobs[job].first_block;
    return replay->jobs[job].block_count;
}

double mosched_replay_seconds_in(const mosched_replay *replay, mosched_power_state state) {
    return (size_t)state < MS_POWER_STATES ? replay->seconds[state] : NAN;
}

double mosched_replay_energy_in(const mosched_replay *replay, mosched_power_state state) {
    return (size_t)state < MS_POWER_STATES ? replay->joules[state] : NAN;
}
