/* A simulation's insides, for the engine's own files and the built-in batch schedulers. */
#ifndef MS_BATCH_SIMULATION_H
#define MS_BATCH_SIMULATION_H

#include "core/base/sort.h"
#include "core/batch/arrivals.h"
#include "core/batch/caps.h"
#include "core/batch/failures.h"
#include "core/batch/machine.h"
#include "core/batch/molding.h"
#include "core/batch/predicting.h"
#include "core/batch/recovery.h"
#include "mosched/effort.h"

enum { MS_TALLIES = MOSCHED_REQUEUED_JOBS + 1, MS_STEPS_PER_REPORT = 1 << 20 };

typedef enum ms_job_stage {
    MS_JOB_WAITING, /* or yet to arrive */
    MS_JOB_HOLDING,
    MS_JOB_RUNNING,
    MS_JOB_ENDED
} ms_job_stage;

typedef enum ms_party { MS_SCHEDULER, MS_POWER_POLICY, MS_PARTIES } ms_party;

typedef struct ms_decider {
    const char *name;
    mosched_batch_calls calls;
    void *state;
    double reminder; /* infinite if there is none */
} ms_decider;

/* What a job would get now. Its blocks lie past the end of the replay's. */
typedef struct ms_offer {
    size_t job; /* MS_NONE once anything has changed */
    size_t block_count, cores;
    bool wakes;          /* some of its nodes are not awake */
    double start;        /* once they are */
    double stretch, end; /* the end is by the estimate */
    double limit;        /* the same by the user's estimate, if a predictor gives another */
    double interval;     /* between its checkpoints */
    ms_draw draw;        /* only with a cap or a budget */
    bool breaks_cap;
} ms_offer;

typedef struct ms_reservation {
    size_t job; /* MS_NONE once a job has ended, or has started in its turn */
    double time;
    /* What is left then, beside the job: in its own units, of the allowed cores, and of the cap. */
    double spare_units, spare_cores, spare_watts;
    bool counts_cores;   /* every core of the machine is a unit */
    uint32_t *free_then; /* by node, for a job that needs nodes and not just cores */
} ms_reservation;

/* The comparison with the same scheduler on nodes that are always on. */
typedef struct ms_steering {
    const mosched_replay *always_on; /* NULL unless the power policy steers */
    double margin;
    ms_heap pending; /* the jobs that have ended and do not count yet, by their start there */
    mosched_comparison waits, slowdowns;
} ms_steering;

typedef struct ms_time_series {
    double interval;    /* infinite if none is recorded */
    bool may_be_coarse; /* it then records one all the same, where nodes have accounts */
    size_t most;        /* the samples of a coarse one; else 0 */
    size_t ended;
    double next;    /* the end of the present one */
    ms_sample sums; /* the integrals up to its start */
} ms_time_series;

struct mosched_batch {
    ms_arena arena;
    const mosched_problem *problem;
    /* As they have arrived, with the runtime that is left and what is expected of it. */
    const ms_batch_job *jobs;
    ms_batch_job *rest; /* the same array, unless it is the problem's own; then NULL */
    ms_given_jobs given;
    ms_climate climate;
    mosched_replay *replay;
    mosched_notes *notes;
    const mosched_progress *progress; /* may be NULL */
    size_t steps;                     /* since it was last told */
    mosched_error fault;              /* the first; it ends the simulation */

    double now;
    size_t arrived, ended;
    ms_arrivals arrivals;
    uint8_t *stages; /* by job: an ms_job_stage */
    ms_queue queue;
    uint32_t *leaving; /* the jobs that were started in this call, and are still in the queue */
    size_t leaving_count;
    ms_roster running;
    ms_roster events; /* each of those jobs again, with the time of its next event as `end` */
    size_t launches;
    ms_machine machine;
    /* If the nodes are numbered later, as numbering.h says; else NULL. The machine then knows only
     * its own `free_cores`. */
    uint32_t *turns;
    double tallies[MS_TALLIES];
    double queued_seconds, run_core_seconds;

    ms_decider deciders[MS_PARTIES];
    ms_party caller;
    bool pyss_ties;
    bool more_may_fit; /* since the scheduler's last call */
    bool is_plain;     /* then only a job's end, or the end of its estimate, can help another */
    size_t unchanged;
    size_t spare_nodes;
    const ms_placement_policy *placement;
    void *placement_state;
    ms_keyed *candidates; /* two for each node, if the placement scores them */
    uint32_t *quota_left; /* by type, for the same */
    const ms_dvfs_policy *dvfs;
    double dvfs_settings[MS_DVFS_SETTINGS];

    ms_offer offer;
    ms_reservation reservation;
    ms_caps caps;
    ms_budgets budgets;
    ms_steering steering;
    ms_time_series series;
    ms_failures failures;
    ms_recovery recovery;
    ms_predicting predicting;
    ms_molding molding;
};

/* simulation.c: runs a batch that is set up to its end. */
mosched_status ms_batch_run(mosched_batch *batch, mosched_error *error);
/* Reports its progress. If that cancels the run, the batch has a fault. */
void ms_batch_report(mosched_batch *batch);
/* Gives the offer's job its nodes. */
void ms_batch_launch(mosched_batch *batch);
/* Kills the jobs that hold a node, unless they finish now. */
void ms_batch_clear_node(mosched_batch *batch, size_t node);

/* view.c: fails the run, in the name of whoever is being called. */
void ms_batch_fault(mosched_batch *batch, const char *format, ...) MOSCHED_PRINTF(2, 3);
/* False, with a fault, unless that party is being called. */
bool ms_batch_expect(mosched_batch *batch, ms_party party, const char *function);
/* The same for the scheduler and a job that waits. */
bool ms_batch_expect_waiting(mosched_batch *batch, size_t job, const char *function);

/* A scheduler's own plan for a job. Both are by type. */
typedef struct ms_booking {
    const uint32_t *cores; /* the most that it may take */
    const uint16_t *levels;
} ms_booking;

/* offer.c: makes the batch's offer, if the job fits. `booking` may be NULL. */
bool ms_offer_make(mosched_batch *batch, size_t job, const ms_booking *booking);
/* Whatever the caps; if the job does not fit, it gets the free cores that there are. */
void ms_offer_force(mosched_batch *batch, size_t job);
/* On the job's given blocks. False, with an offer of no cores, if they are not free. */
bool ms_offer_given(mosched_batch *batch, size_t job);
/* By the DVFS policy. */
size_t ms_level_for(const mosched_batch *batch, size_t job, size_t type);

static inline mosched_block *ms_offered_blocks(const mosched_batch *batch) {
    return batch->replay->blocks.items + batch->replay->blocks.count;
}

/* placing.c: fills the offer's blocks without their levels, its cores and its start. False if they
 * are too few for the job. `quota` is a booking's `cores`, or NULL. */
bool ms_choose_nodes(mosched_batch *batch, const ms_batch_job *job, const uint32_t *quota);

/* reservation.c: copies at least those of the `others` that mosched_batch_backfill could start
 * before this job, in any order of trying them. Returns how many. */
size_t ms_backfill_candidates(mosched_batch *batch, size_t job, const mosched_waiting_job *others,
                              size_t count, mosched_waiting_job *kept);

/* mosched_batch_backfill for all of a long queue. */
void ms_backfill_backlog(mosched_batch *batch, size_t job);

/* power.c: wakes nodes until the option `spare` is met. */
void ms_keep_spare_nodes(mosched_batch *batch);

/* series.c: once the machine is built. */
void ms_series_begin(mosched_batch *batch);
/* Records the intervals that end by this time, which is no later than the next event. */
void ms_series_record(mosched_batch *batch, double time);
/* Records what is left of the last. */
void ms_series_close(mosched_batch *batch);

/* Counts work, in steps of some nanoseconds, so that a run can be stopped however long a pass is.
 */
static inline void ms_batch_toil(mosched_batch *batch, size_t steps) {
    batch->steps += steps;
    if (batch->steps >= MS_STEPS_PER_REPORT) {
        ms_batch_report(batch);
    }
}

/* False for `always-on` too, which is never called. */
static inline bool ms_has_power_policy(const mosched_batch *batch) {
    return batch->deciders[MS_POWER_POLICY].calls.decide != NULL;
}

static inline mosched_waiting_job ms_queue_entry(const mosched_batch *batch, size_t job) {
    return (mosched_waiting_job){(uint32_t)job, batch->jobs[job].width, batch->jobs[job].estimate};
}

static inline size_t ms_held_cores(const mosched_batch *batch) {
    return batch->problem->batch.cores - batch->machine.free_cores - batch->machine.down_cores;
}

/* Against the runtime at the logged size, so that no policy gains by making a job slow. */
static inline double ms_bounded_slowdown(const mosched_replay *replay, size_t job) {
    const double runtime = replay->problem->batch.jobs[replay->arrivals[job].place].runtime;
    return ms_max(1, ms_job_response(replay, job) / ms_max(runtime, MS_SLOWDOWN_FLOOR));
}

#endif
