/* A whole simulation, from the options to the metrics. */
#include <stdlib.h>

#include "core/batch/numbering.h"
#include "core/batch/setup.h"
#include "core/model/decisions.h"

#define SETTLED 1e-6  /* K, by which the inlet air may miss what the run's power makes of it */
#define UNSETTLED 0.1 /* K, from which the user is told */

enum { MOST_TRIALS = 6 };

typedef struct request {
    const mosched_problem *problem;
    const mosched_options *options;
    const mosched_options *power; /* NULL for always-on */
    const mosched_replay *always_on;
    double interval; /* of the series */
    const mosched_progress *progress;
    mosched_notes *notes;
    bool needs_nodes;
    ms_climate climate;
    ms_given_jobs given;
} request;

/* The percentile is the nearest rank's. */
static mosched_status measure_waits(mosched_batch *b, double *value, mosched_error *error) {
    const size_t jobs = b->problem->batch.job_count;
    double *waits = MS_ROOM(&b->arena, double, jobs);
    size_t waited = 0;
    double responses = 0;
    MS_TRY(waits ? MOSCHED_OK : MS_NO_MEMORY(error));
    for (size_t job = 0; job < jobs; job++) {
        waits[waited] = ms_job_wait(b->replay, job);
        value[MOSCHED_MAX_WAIT] = ms_max(value[MOSCHED_MAX_WAIT], waits[waited]);
        waited += waits[waited] > 0;
        responses += ms_job_response(b->replay, job);
    }
    const size_t longer = jobs / 20;
    value[MOSCHED_P95_WAIT] = waited > longer ? ms_select(waits, waited, waited - 1 - longer) : 0;
    value[MOSCHED_MEAN_RESPONSE] = responses / (double)jobs;
    value[MOSCHED_MEAN_WAIT] = b->tallies[MOSCHED_WAITED_SECONDS] / (double)jobs;
    value[MOSCHED_MEAN_BOUNDED_SLOWDOWN] = b->tallies[MOSCHED_SLOWDOWNS] / (double)jobs;
    return MOSCHED_OK;
}

static mosched_status sum_up(mosched_batch *b, mosched_error *error) {
    double *value = b->replay->metrics.value;
    const double span = b->now - b->problem->batch.jobs->submit;
    ms_series_close(b);
    if (b->turns) {
        ms_accounts_book_all(&b->machine.accounts, b->run_core_seconds);
    }
    ms_accounts_close(&b->machine.accounts, b->now, b->replay);
    value[MOSCHED_MAKESPAN] = span;
    value[MOSCHED_CAP_BREACHES] = (double)b->caps.breaches;
    const double useful = ms_max(b->run_core_seconds - b->recovery.lost - b->recovery.overhead, 0);
    value[MOSCHED_UTILIZATION] = span > 0 ? useful / (span * (double)b->problem->batch.cores) : 0;
    MS_TRY(ms_recovery_close(b, error));
    MS_TRY(b->fault.status ? MS_NO_MEMORY(error) : measure_waits(b, value, error));
    for (size_t i = 0; i < MS_METRIC_COUNT; i++) {
        if (!isfinite(value[i])) {
            return MS_BAD(error, MS_NOWHERE, "the platform's figures are too large for a finite %s",
                          mosched_metric_name((mosched_metric)i));
        }
    }
    const size_t breaches = b->caps.breaches;
    return breaches
               ? ms_note(b->notes, error, MS_NOWHERE,
                         "%zu job%s would break the power cap or a period's budget even alone, "
                         "and ran alone all the same; so the run is not feasible",
                         breaches, ms_plural(breaches))
               : MOSCHED_OK;
}

static mosched_status create_replay(const request *r, mosched_replay **replay,
                                    mosched_error *error) {
    mosched_replay *made = *replay = calloc(1, sizeof *made);
    MS_TRY(made ? MOSCHED_OK : MS_NO_MEMORY(error));
    made->problem = r->problem;
    made->arrivals = r->problem->batch.jobs;
    made->jobs = ms_alloc_in_huge_pages(r->problem->batch.job_count * sizeof *made->jobs);
    made->blocks.capacity = 3 * r->problem->batch.job_count;
    made->blocks.items = ms_alloc_in_huge_pages(made->blocks.capacity * sizeof *made->blocks.items);
    if (isfinite(r->interval)) {
        made->nodes = calloc(r->problem->platform->node_count, sizeof *made->nodes);
    }
    return made->jobs && made->blocks.items && (made->nodes || isinf(r->interval))
               ? MOSCHED_OK
               : MS_NO_MEMORY(error);
}

static mosched_status simulate_in(mosched_batch *b, const request *r, mosched_error *error) {
    MS_TRY(create_replay(r, &b->replay, error));
    MS_TRY(ms_batch_set_up(b, r->options, r->power, error));
    MS_TRY(ms_batch_run(b, error));
    MS_TRY(sum_up(b, error));
    return b->turns && r->needs_nodes ? ms_number_nodes(b->replay, b->turns, &b->arena, error)
                                      : MOSCHED_OK;
}

static mosched_status simulate(const request *r, mosched_replay **replay, mosched_error *error) {
    mosched_batch b = {.problem = r->problem,
                       .climate = r->climate,
                       .notes = r->notes,
                       .progress = r->progress,
                       .given = r->given,
                       .steering = {.always_on = r->always_on},
                       .series = {.interval = r->interval, .may_be_coarse = r->needs_nodes}};
    const mosched_status status = simulate_in(&b, r, error);
    ms_history_end(b.predicting.history);
    ms_arena_free(&b.arena);
    if (status == MOSCHED_OK) {
        *replay = b.replay;
    } else {
        mosched_replay_free(b.replay);
    }
    return status;
}

/* Simulations that only find the air's temperature. */
typedef struct trials {
    const request *r;
    mosched_status status;
    mosched_error *error;
} trials;

static double mean_power(void *context) {
    trials *t = context;
    request r = *t->r;
    mosched_replay *replay = NULL;
    r.interval = INFINITY;
    r.notes = NULL;
    r.needs_nodes = false;
    t->status = t->status == MOSCHED_OK ? simulate(&r, &replay, t->error) : t->status;
    const double *value = replay ? replay->metrics.value : NULL;
    const double watts =
        value && value[MOSCHED_MAKESPAN] > 0
            ? value[MOSCHED_ENERGY] / r.climate.cooling_factor / value[MOSCHED_MAKESPAN]
            : 0;
    mosched_replay_free(replay);
    return watts;
}

/* Where the air moves the schedule too, the power is not linear in it, and may jump. The nearest
 * of a few more trials is kept. */
static mosched_status refine_air(request *r, trials *t, mosched_error *error) {
    const ms_room *room = &r->problem->platform->room;
    ms_air *air = &r->climate.air;
    double best = air->warmer;
    double least = INFINITY;
    for (size_t i = 0; i < MOST_TRIALS && least > SETTLED && t->status == MOSCHED_OK; i++) {
        const double follows =
            r->climate.room_temperature - room->temperature + room->heating * mean_power(t);
        if (fabs(follows - air->warmer) < least) {
            least = fabs(follows - air->warmer);
            best = air->warmer;
        }
        ms_air_set(air, follows);
    }
    MS_TRY(t->status);
    ms_air_set(air, best);
    return least > UNSETTLED
               ? ms_note(r->notes, error, MS_NOWHERE,
                         "the inlet air does not settle, since it changes the schedule; it is %s K "
                         "from what this run's power makes of it",
                         ms_rounded(least, 2).text)
               : MOSCHED_OK;
}

static mosched_status simulate_settled(request *r, mosched_replay **replay, mosched_error *error) {
    const ms_room *room = &r->problem->platform->room;
    trials t = {r, MOSCHED_OK, error};
    if (r->problem->batch.has_heat && ms_air_varies(r->problem->platform)) {
        ms_air_settle(&r->climate.air, r->climate.room_temperature, mean_power, &t);
        MS_TRY(room->heating > 0 && ms_batch_feels_air(r->options) ? refine_air(r, &t, error)
                                                                   : t.status);
    }
    return simulate(r, replay, error);
}

/* Takes a request without its power policy. One that steers first needs the same run without it. */
static mosched_status serve_in(request r, mosched_replay **replay, mosched_error *error) {
    const mosched_options *power = mosched_options_policy(r.options, "power");
    mosched_replay *always_on = NULL;
    if (power && power->descriptor->features & MOSCHED_FEATURE_STEERING) {
        request plain = {r.problem, r.options, .interval = INFINITY, .progress = r.progress,
                         .climate = r.climate};
        MS_TRY(ms_batch_feels_air(r.options) ? simulate_settled(&plain, &always_on, error)
                                             : simulate(&plain, &always_on, error));
        r.climate = plain.climate;
    }
    r.power = power && power->descriptor != &ms_always_on.descriptor ? power : NULL;
    r.always_on = always_on;
    r.interval = mosched_options_number(r.options, "series", INFINITY);
    const mosched_status status = simulate_settled(&r, replay, error);
    mosched_replay_free(always_on);
    return status;
}

static mosched_status serve(request r, mosched_replay **replay, mosched_error *error) {
    const mosched_platform *platform = r.problem->platform;
    *replay = NULL;
    MS_TRY(ms_batch_check(r.problem, r.options, error));
    if (ms_decision_count(r.options)) {
        return MS_BAD(error, MS_NOWHERE, "some options are searched, which takes mosched_solve");
    }
    ms_arena arena = {0};
    const ms_air *air = &r.problem->batch.air;
    const double celsius =
        mosched_options_number(r.options, MS_ROOM_OPTION, platform->room.temperature);
    r.climate = (ms_climate){ms_air_varies(platform) ? ms_air_copy(air, &arena) : *air, celsius,
                             ms_cooling_at(platform, celsius)};
    const mosched_status status = arena.failed ? MS_NO_MEMORY(error) : serve_in(r, replay, error);
    ms_arena_free(&arena);
    return status;
}

mosched_status mosched_simulate(const mosched_problem *problem, const mosched_options *options,
                                const mosched_progress *progress, mosched_notes *notes,
                                mosched_replay **replay, mosched_error *error) {
    return serve(
        (request){problem, options, .progress = progress, .notes = notes, .needs_nodes = true},
        replay, error);
}

mosched_status ms_simulate_given(const mosched_problem *problem, const mosched_options *options,
                                 const ms_given_jobs *given, mosched_replay **replay,
                                 mosched_error *error) {
    return serve((request){problem, options, .needs_nodes = true, .given = *given}, replay, error);
}

mosched_status ms_simulate_metrics(const mosched_problem *problem, const mosched_options *options,
                                   const mosched_progress *progress, mosched_metrics *metrics,
                                   mosched_error *error) {
    mosched_replay *replay = NULL;
    MS_TRY(serve((request){problem, options, .progress = progress}, &replay, error));
    *metrics = replay->metrics;
    mosched_replay_free(replay);
    return MOSCHED_OK;
}
