/* A log's own start times. A real machine's log may show more cores in use than it has. Such a job
 * still starts on time, on the cores that are free, so that the waits are the log's and no core is
 * shared. Where sleep or a lower level has made jobs late, others wait for them instead: work that
 * was dropped would look like energy saved. */
#include "core/batch/simulation.h"
#include "schedulers/batch/builtins.h"

#define ROUNDING (1 + 1e-12) /* a start is a sum, so it may miss the end that it follows */

static const mosched_option OPTIONS[] = {
    {"anywhere", "lets the placement choose a job's node type, whichever it ran on",
     .type = MOSCHED_OPTION_FLAG}};

typedef struct playback {
    ms_heap due; /* the waiting jobs, by their start */
    size_t seen;
    size_t short_jobs;
    size_t late_jobs;     /* that had to wait for a predecessor */
    double missing, work; /* core-seconds */
    uint32_t *cores;      /* a booking's two tables; NULL with `anywhere` */
    uint16_t *levels;
} playback;

static const ms_logged_job *as_logged(const mosched_batch *b, size_t job) {
    return &b->problem->log->jobs.items[b->jobs[job].logged];
}

static mosched_status begin(mosched_batch *b, const mosched_options *options, void **state,
                            mosched_error *error) {
    const size_t jobs = b->problem->batch.job_count;
    playback *p = *state = mosched_batch_alloc(b, 1, sizeof *p);
    ms_keyed *due = mosched_batch_alloc(b, jobs, sizeof *due);
    size_t unknown = 0;
    MS_TRY(p && due ? MOSCHED_OK : MS_NO_MEMORY(error));
    p->due.items = due;
    if (!mosched_options_flag(options, "anywhere")) {
        p->cores = mosched_batch_alloc(b, b->problem->platform->type_count, sizeof *p->cores);
        p->levels = mosched_batch_alloc(b, b->problem->platform->type_count, sizeof *p->levels);
    }
    b->turns = NULL;      /* a job may get fewer cores than its width */
    b->pyss_ties = false; /* it would hear of a job only once there is room for it */
    for (size_t job = 0; job < jobs; job++) {
        unknown += isnan(as_logged(b, job)->wait) != 0;
    }
    if (unknown == jobs) {
        return MS_BAD(error, MS_NOWHERE, "this log does not record when its jobs started");
    }
    if (b->caps.draws) {
        return MS_BAD(error, MS_NOWHERE, "it keeps the log's starts, so it takes no cap or budget");
    }
    if (b->recovery.progress) {
        return MS_BAD(error, MS_NOWHERE,
                      "it keeps the log's starts, so it takes no failures or checkpoints");
    }
    if (b->molding.policy) {
        return MS_BAD(error, MS_NOWHERE, "it keeps the log's starts, so its jobs are rigid");
    }
    if (unknown) {
        mosched_batch_warn(b, "%zu job%s no recorded start, and got no wait", unknown,
                           unknown == 1 ? " has" : "s have");
    }
    return MOSCHED_OK;
}

/* On the type that it ran on, in any of its groups, if that is known. */
static bool offer_as_logged(mosched_batch *b, const playback *p, size_t job) {
    const mosched_platform *platform = b->problem->platform;
    const size_t origin = b->jobs[job].origin;
    if (b->given.blocks) {
        return ms_offer_given(b, job);
    }
    if (!p->cores || origin == platform->type_count) {
        return ms_offer_make(b, job, NULL);
    }
    for (size_t type = 0; type < platform->type_count; type++) {
        const bool is_its_own = ms_are_namesakes(&platform->types[type], &platform->types[origin]);
        p->cores[type] = is_its_own ? UINT32_MAX : 0;
        p->levels[type] = is_its_own ? (uint16_t)ms_level_for(b, job, type) : 0;
    }
    return ms_offer_make(b, job, &(ms_booking){p->cores, p->levels});
}

/* True if a job holds cores that it had given back by this time of the log. */
static bool is_some_job_late(const mosched_batch *b, const playback *p, double time) {
    const bool delays = ms_has_power_policy(b) || b->dvfs->level || p->late_jobs;
    for (size_t at = 0; at < b->running.count; at++) {
        const size_t job = b->running.jobs[at].job;
        const ms_job_record *run = &b->replay->jobs[job];
        const double seconds = b->given.blocks ? run->finish - run->start : b->jobs[job].runtime;
        const double end = delays ? ms_logged_start(as_logged(b, job)) + seconds : run->finish;
        if (end <= time * ROUNDING) {
            return true;
        }
    }
    return false;
}

static void warn_of_departures(mosched_batch *b, const playback *p) {
    if (p->short_jobs) {
        mosched_batch_warn(b,
                           "at its recorded start, %zu job%s found too few free cores; the energy "
                           "leaves out that %s%% of the work",
                           p->short_jobs, ms_plural(p->short_jobs),
                           ms_rounded(100 * p->missing / p->work, 2).text);
    }
    if (p->late_jobs) {
        mosched_batch_warn(b,
                           "%zu job%s started later than recorded, for a predecessor; "
                           "'dependencies: ignore' keeps the log's starts",
                           p->late_jobs, ms_plural(p->late_jobs));
    }
}

static void launch(mosched_batch *b, playback *p) {
    const ms_batch_job *job = &b->jobs[b->offer.job];
    if (b->offer.cores < job->width) {
        p->short_jobs++;
        p->missing += job->runtime * (double)(job->width - b->offer.cores);
    }
    p->work += job->runtime * job->width;
    ms_batch_launch(b);
    if (b->launches == b->problem->batch.job_count) {
        warn_of_departures(b, p);
    }
}

static void decide(mosched_batch *b, void *state) {
    playback *p = state;
    for (; p->seen < b->arrived; p->seen++) {
        const double start = ms_logged_start(as_logged(b, p->seen));
        const double submit = b->jobs[p->seen].submit;
        p->late_jobs += submit > start * ROUNDING;
        ms_heap_push(&p->due, (ms_keyed){ms_max(start, submit), p->seen});
    }
    b->caps.allowed_cores = SIZE_MAX; /* a power policy's cap does not move a start either */
    while (p->due.count && p->due.items->key <= b->now) {
        const ms_keyed next = *p->due.items;
        if (!offer_as_logged(b, p, next.index)) {
            if (is_some_job_late(b, p, next.key)) {
                return;
            }
            if (!b->given.blocks) {
                ms_offer_force(b, next.index);
            }
        }
        ms_heap_pop(&p->due);
        launch(b, p);
    }
    if (p->due.count) {
        mosched_batch_remind(b, p->due.items->key);
    }
}

const mosched_scheduler ms_recorded = {
    .descriptor = {MOSCHED_SCHEDULER("recorded", MOSCHED_FEATURE_BATCH),
                   .summary = "for job logs: starts each job when the log says that it did",
                   MOSCHED_OPTIONS(OPTIONS)},
    .batch = {begin, decide},
};
