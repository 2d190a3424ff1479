#include "core/batch/simulation.h"
#include "core/model/options.h"

enum { MOST_FUTILE_RUNS = 1000 };

#define ROUNDING (1 - 1e-12) /* work that ends with an interval needs no checkpoint after it */

void ms_recovery_set_up(mosched_batch *b, const mosched_options *options) {
    const mosched_options *given = mosched_options_policy(options, "checkpoint");
    const size_t jobs = b->problem->batch.job_count;
    ms_recovery *r = &b->recovery;
    r->policy = given ? (const ms_checkpoint_policy *)given->descriptor : &ms_no_checkpoints;
    if (given && r->policy->interval) {
        r->setting = given->values[0].number;
        r->cost = mosched_options_number(given, "cost", 0);
        r->restart = mosched_options_number(given, "restart", r->cost);
    }
    if (r->policy->interval || b->failures.source) {
        r->retries = mosched_options_number(options, "retries", NAN);
        r->progress = MS_NEW(&b->arena, ms_job_progress, jobs);
    }
}

/* It goes by the fewest nodes that hold the job, so that a scheduler can plan for it. */
double ms_checkpoint_interval(const mosched_batch *b, size_t job, size_t type, size_t level) {
    const ms_recovery *r = &b->recovery;
    const ms_failures *f = &b->failures;
    if (!r->policy->interval) {
        return INFINITY;
    }
    const size_t nodes = ms_fewest_nodes(&b->jobs[job], b->problem->platform->types[type].cores);
    const double rate = f->source ? f->source->rate(f->state, b, type, level) : 0;
    return r->policy->interval(r->setting, r->cost, rate, nodes);
}

mosched_status ms_recovery_check(const mosched_batch *b, mosched_error *error) {
    const ms_batch_tables *tables = &b->problem->batch;
    bool takes_none = b->recovery.policy->interval != NULL;
    for (size_t i = 0; takes_none && i < tables->used_types; i++) {
        takes_none = isinf(ms_checkpoint_interval(b, 0, tables->by_speed[i], 0));
    }
    return takes_none ? ms_note(b->notes, error, MS_NOWHERE,
                                "%s takes no checkpoint, since it expects no failure of a running "
                                "node; it needs the option 'failures', or its own 'mtbf'",
                                b->recovery.policy->descriptor.name)
                      : MOSCHED_OK;
}

static double restart_of(const mosched_batch *b, size_t job) {
    return b->recovery.progress[job].kills ? b->recovery.restart : 0;
}

static double checkpoints_in(double work, double interval) {
    return floor(work / interval * ROUNDING);
}

double ms_run_length(const mosched_batch *b, size_t job, double work, double interval) {
    return restart_of(b, job) + work + checkpoints_in(work, interval) * b->recovery.cost;
}

void ms_recovery_launch(mosched_batch *b) {
    const ms_offer *offer = &b->offer;
    ms_job_progress *p = &b->recovery.progress[offer->job];
    const double work = b->jobs[offer->job].runtime * offer->stretch;
    b->failures.stalled = 0;
    p->stretch = offer->stretch;
    p->interval = offer->interval;
    b->replay->jobs[offer->job].finish =
        offer->start + ms_run_length(b, offer->job, work, offer->interval);
    if (p->kills) { /* its wait up to the last kill has been counted */
        b->tallies[MOSCHED_WAITED_SECONDS] -= p->killed - b->jobs[offer->job].submit;
    }
}

void ms_recovery_finish(mosched_batch *b, size_t job, size_t cores) {
    ms_recovery *r = &b->recovery;
    const ms_job_progress *p = &r->progress[job];
    const double checkpoints = checkpoints_in(b->jobs[job].runtime * p->stretch, p->interval);
    r->overhead += (restart_of(b, job) + checkpoints * r->cost) * (double)cores;
}

/* Splits a run of so many seconds into work that is saved, overhead and loss. Returns the first. */
static double settle_run(mosched_batch *b, size_t job, double seconds, double cores) {
    ms_recovery *r = &b->recovery;
    const ms_job_progress *p = &r->progress[job];
    const double restart = ms_min(restart_of(b, job), seconds);
    const double slack = (1 - ROUNDING) * b->now; /* a checkpoint that ends now is whole */
    const double written = ms_min(floor((seconds - restart + slack) / (p->interval + r->cost)),
                                  checkpoints_in(b->jobs[job].runtime * p->stretch, p->interval));
    const double work = written > 0 ? written * p->interval : 0;
    const double overhead = restart + written * r->cost;
    r->overhead += overhead * cores;
    r->lost += ms_max(seconds - overhead - work, 0) * cores;
    return work;
}

static void keep_work(mosched_batch *b, size_t job, double work) {
    const ms_batch_job *whole = &b->replay->arrivals[job];
    ms_job_progress *p = &b->recovery.progress[job];
    ms_batch_job *rest = &b->rest[job];
    p->saved += work / p->stretch;
    rest->runtime = ms_max(whole->runtime - p->saved, 0);
    rest->estimate = ms_prediction_left(b, job);
    p->futile = work > 0 ? 0 : p->futile + 1;
    p->kills++;
}

static void note_kill(mosched_batch *b, size_t job, size_t node) {
    mosched_replay *replay = b->replay;
    b->recovery.progress[job].killed = b->now;
    if (!MS_PUSH(replay->kills, ((ms_kill){replay->jobs[job], (uint32_t)job, (uint32_t)node}))) {
        (void)MS_NO_MEMORY(&b->fault);
    }
}

bool ms_recovery_kill(mosched_batch *b, size_t job, size_t cores, size_t node) {
    ms_recovery *r = &b->recovery;
    ms_job_progress *p = &r->progress[job];
    const double seconds = b->now - b->replay->jobs[job].start;
    const double work = settle_run(b, job, seconds, (double)cores);
    p->saved_core_seconds += work * (double)cores;
    keep_work(b, job, work);
    note_kill(b, job, node);
    if (p->kills > r->retries) {
        r->first_abandoned = r->abandoned++ ? r->first_abandoned : job;
        r->lost += p->saved_core_seconds;
        b->replay->histories[job].is_abandoned = true;
        return false;
    }
    if (isnan(r->retries) && p->futile >= MOST_FUTILE_RUNS && !b->fault.status) {
        (void)MS_FAIL(&b->fault, MOSCHED_FAILED, MS_NOWHERE,
                      "job '%.80s' was killed %d times in a row with nothing saved, and may never "
                      "finish; give it %s, or set 'retries' to give such jobs up",
                      mosched_log_job_name(b->problem->log, b->jobs[job].logged), MOST_FUTILE_RUNS,
                      r->policy->interval ? "shorter checkpoints" : "a 'checkpoint'");
    }
    b->replay->histories[job].ran += seconds;
    b->tallies[MOSCHED_REQUEUED_JOBS]++;
    return true;
}

/* A job's later runs have later blocks. */
static int by_job_and_time(const void *left, const void *right) {
    const ms_kill *a = left;
    const ms_kill *b = right;
    return a->job != b->job ? MS_ORDER(a->job, b->job)
                            : MS_ORDER(a->run.first_block, b->run.first_block);
}

mosched_status ms_recovery_close(mosched_batch *b, mosched_error *error) {
    const ms_recovery *r = &b->recovery;
    double *value = b->replay->metrics.value;
    value[MOSCHED_NODE_FAILURES] = b->tallies[MOSCHED_FAILED_NODES];
    value[MOSCHED_REQUEUES] = b->tallies[MOSCHED_REQUEUED_JOBS];
    value[MOSCHED_ABANDONED_JOBS] = (double)r->abandoned;
    value[MOSCHED_LOST_CORE_TIME] = r->lost;
    value[MOSCHED_CHECKPOINT_CORE_TIME] = r->overhead;
    ms_sort(b->replay->kills.items, b->replay->kills.count, sizeof(ms_kill), by_job_and_time);
    return r->abandoned
               ? ms_note(b->notes, error, MS_NOWHERE,
                         "%zu job%s given up after %s retr%s, such as '%.80s'; the metrics leave "
                         "out the work that was not done",
                         r->abandoned, r->abandoned == 1 ? " was" : "s were",
                         ms_exact(r->retries).text, r->retries == 1 ? "y" : "ies",
                         mosched_log_job_name(b->problem->log, b->jobs[r->first_abandoned].logged))
               : MOSCHED_OK;
}
