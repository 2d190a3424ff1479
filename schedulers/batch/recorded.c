/* A log's own start times. A real machine's log may show more cores in use than it has. Such a job
 * still starts on time, on the cores that are free, so that the waits are the log's and no core is
 * shared. */
#include "core/batch/simulation.h"
#include "schedulers/batch/builtins.h"

typedef struct playback {
    ms_heap due; /* the waiting jobs, by their start */
    size_t seen;
    size_t short_jobs;
    double missing, work; /* core-seconds */
} playback;

static double wait_of(const mosched_batch *b, size_t job) {
    return b->problem->log->jobs.items[b->jobs[job].logged].wait;
}

static mosched_status begin(mosched_batch *b, const mosched_options *options, void **state,
                            mosched_error *error) {
    const size_t jobs = b->problem->batch.job_count;
    playback *p = *state = mosched_batch_alloc(b, 1, sizeof *p);
    ms_keyed *due = mosched_batch_alloc(b, jobs, sizeof *due);
    size_t unknown = 0;
    (void)options;

    MS_TRY(p && due ? MOSCHED_OK : MS_NO_MEMORY(error));
    p->due.items = due;
    b->turns = NULL;      /* a job may get fewer cores than its width */
    b->pyss_ties = false; /* it would hear of a job only once there is room for it */
    for (size_t job = 0; job < jobs; job++) {
        unknown += isnan(wait_of(b, job)) != 0;
    }
    if (unknown == jobs) {
        return MS_BAD(error, MS_NOWHERE, "this log does not record when its jobs started");
    }
    if (b->caps.draws) {
        return MS_BAD(error, MS_NOWHERE, "it keeps the log's starts, so it takes no cap or budget");
    }
    if (unknown) {
        mosched_batch_warn(b, "%zu job%s no recorded start, and got no wait", unknown,
                           unknown == 1 ? " has" : "s have");
    }
    return MOSCHED_OK;
}

static void start(mosched_batch *b, playback *p, size_t number) {
    const ms_batch_job *job = &b->jobs[number];
    ms_offer_force(b, number);
    if (b->offer.cores < job->width) {
        p->short_jobs++;
        p->missing += job->runtime * (double)(job->width - b->offer.cores);
    }
    p->work += job->runtime * job->width;
    ms_batch_launch(b);
    if (b->launches == b->problem->batch.job_count && p->short_jobs) {
        mosched_batch_warn(b,
                           "at its recorded start, %zu job%s found too few free cores; the energy "
                           "leaves out that %s%% of the work",
                           p->short_jobs, ms_plural(p->short_jobs),
                           ms_rounded(100 * p->missing / p->work, 2).text);
    }
}

static void decide(mosched_batch *b, void *state) {
    playback *p = state;
    for (; p->seen < b->arrived; p->seen++) {
        const double wait = wait_of(b, p->seen);
        ms_heap_push(&p->due,
                     (ms_keyed){b->jobs[p->seen].submit + (isnan(wait) ? 0 : wait), p->seen});
    }
    while (p->due.count && p->due.items->key <= b->now) {
        start(b, p, ms_heap_pop(&p->due).index);
    }
    if (p->due.count) {
        mosched_batch_remind(b, p->due.items->key);
    }
}

const mosched_scheduler ms_recorded = {
    .descriptor = {MOSCHED_SCHEDULER("recorded", MOSCHED_FEATURE_BATCH),
                   .summary = "for job logs: starts each job when the log says that it did"},
    .batch = {begin, decide},
};
