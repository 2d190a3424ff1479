/* The search is NSGA-II on a gene from 0 to 1 for each decision, and the front keeps the best of
 * all that it simulates. Where the effort covers every combination of values, it tries each once
 * instead.
 *
 * `seconds` stops a simulation where it is. A front's points are simulated again when their
 * schedules are stored, so a search leaves time for that. */
#include "schedulers/batch/tuner.h"

#include <omp.h>

#include "core/batch/replay.h"
#include "core/model/decisions.h"
#include "core/pareto/effort.h"
#include "core/pareto/evolution.h"
#include "schedulers/search/setting.h"
#include "schedulers/toolkit/front.h"

#define CROSSED 0.7  /* the chance that a child has two parents */
#define STORING 2e-6 /* s, about what it takes to write a job's row */

enum { LEAST_POPULATION = 8, MOST_POPULATION = 32, GENERATIONS = 8, MOST_COMBINATIONS = 10000 };

typedef struct candidate {
    mosched_metrics metrics;
    mosched_error error; /* its status is MOSCHED_OK if the simulation ended */
    double genes[];
} candidate;

typedef struct tuner {
    const mosched_problem *problem;
    const mosched_options *options;
    mosched_front *front;
    mosched_effort *effort;
    size_t decisions;
    bool picks_room; /* by the last of them */
    const size_t *sizes;
    bool tries_all;
    mosched_error failure;
    size_t ended;    /* the simulations of earlier generations that were not stopped */
    omp_lock_t lock; /* of the next three, while a generation is simulated */
    double spent;    /* by those, and those of this one, in seconds */
    double owed;     /* for storing the front, and all of this generation in case they join it */
    double furthest; /* the greatest share of the jobs that a simulation got through */
} tuner;

typedef struct stopwatch {
    tuner *t;
    double began;
} stopwatch;

static double storing_seconds(const tuner *t, double simulating) {
    return simulating + STORING * (double)t->problem->batch.job_count;
}

/* Until some simulation has ended, each may take all of the time. */
static bool goes_on(void *context, double share) {
    const stopwatch *watch = context;
    tuner *t = watch->t;
    const double own = storing_seconds(t, ms_now() - watch->began);
    omp_set_lock(&t->lock);
    const double reserve = t->owed > 0 ? t->owed + own : 0;
    t->furthest = ms_max(t->furthest, share);
    omp_unset_lock(&t->lock);
    return !t->effort->cancelled && ms_effort_elapsed(t->effort) + reserve < t->effort->seconds;
}

static mosched_status refuse_time(const tuner *t, mosched_error *error) {
    return MS_FAIL(error, MOSCHED_FAILED, MS_NOWHERE,
                   "no simulation ended within the 'seconds' of %s, which was enough for %s%% of "
                   "the %zu jobs; allow more, or take a part of the log with 'from' and 'to'",
                   ms_exact(t->effort->seconds).text, ms_rounded(100 * t->furthest, 2).text,
                   t->problem->batch.job_count);
}

/* Free the options even after a failure. */
static mosched_status decide(const tuner *t, const double *genes, mosched_options **chosen,
                             mosched_error *error) {
    MS_TRY(ms_decide(t->options, genes, chosen, error));
    if (!t->picks_room) {
        return MOSCHED_OK;
    }
    const double celsius = ms_room_pick(&t->problem->platform->room, genes[t->decisions - 1]);
    return mosched_options_set(*chosen, MS_ROOM_OPTION, ms_exact(celsius).text, error);
}

static ms_score simulate(tuner *t, candidate *c) {
    stopwatch watch = {t, ms_now()};
    const mosched_progress progress = {goes_on, &watch};
    mosched_options *chosen = NULL;
    c->metrics = (mosched_metrics){{0}};
    c->error.status = decide(t, c->genes, &chosen, &c->error);
    if (c->error.status == MOSCHED_OK) {
        c->error.status =
            ms_simulate_metrics(t->problem, chosen, &progress, &c->metrics, &c->error);
    }
    mosched_options_free(chosen);
    if (c->error.status == MOSCHED_OK) {
        const double seconds = ms_now() - watch.began;
        omp_set_lock(&t->lock);
        t->spent += seconds;
        t->owed += storing_seconds(t, seconds);
        omp_unset_lock(&t->lock);
    }
    return ms_score_of(t->problem, &c->metrics);
}

/* The first two founders are the ends of every range. */
static ms_score found(void *context, size_t index, ms_birth *birth) {
    tuner *t = context;
    candidate *c = birth->genome;
    for (size_t i = 0, rest = index; i < t->decisions; i++) {
        if (t->tries_all) {
            c->genes[i] = ((double)(rest % t->sizes[i]) + 0.5) / (double)t->sizes[i];
            rest /= t->sizes[i];
        } else {
            c->genes[i] = index < 2 ? (double)index : mosched_random_unit(&birth->random);
        }
    }
    return simulate(t, c);
}

/* Among a few values, a small step would change nothing. */
static double mutated(double gene, size_t size, mosched_random *random) {
    enum { FEW = 16 };
    if (size > 1 && size <= FEW) {
        gene += (double)(1 + ms_below(random, size - 1)) / (double)size;
        return gene < 1 ? gene : gene - 1;
    }
    return ms_min(ms_max(gene + ms_log_between(random, 0.02, 0.4) * ms_bell(random), 0), 1);
}

static ms_score breed(void *context, const void *mother, const void *father, ms_birth *birth) {
    tuner *t = context;
    mosched_random *random = &birth->random;
    candidate *c = birth->genome;
    const bool crossed = ms_chance(random, CROSSED);
    const size_t surely = ms_below(random, t->decisions);
    for (size_t i = 0; i < t->decisions; i++) {
        const candidate *parent = crossed && ms_chance(random, 0.5) ? father : mother;
        const bool changes = i == surely || ms_chance(random, 0.5 / (double)t->decisions);
        c->genes[i] = changes ? mutated(parent->genes[i], t->sizes[i], random) : parent->genes[i];
    }
    return simulate(t, c);
}

static mosched_status keep(const tuner *t, const ms_member *member, mosched_error *error) {
    const candidate *c = member->solution;
    mosched_options *chosen = NULL;
    if (c->error.status != MOSCHED_OK) {
        *error = c->error;
        return error->status;
    }
    if (!ms_archive_admits(&t->front->archive, &member->score)) {
        return MOSCHED_OK;
    }
    const mosched_status status = decide(t, c->genes, &chosen, error);
    if (status != MOSCHED_OK) {
        mosched_options_free(chosen);
        return status;
    }
    return ms_front_add_simulated(t->front, t->problem, chosen, NULL, &c->metrics, error);
}

/* They count as never born. */
static void drop_stopped(ms_pool *pool) {
    ms_member *children = pool->members + pool->living;
    size_t ended = 0;
    for (size_t i = 0; i < pool->born; i++) {
        if (((const candidate *)children[i].solution)->error.status != MOSCHED_CANCELLED) {
            ms_swap_members(&children[i], &children[ended++]);
        }
    }
    pool->born = ended;
}

static void reserve_time(tuner *t, size_t ended) {
    const size_t points = ms_min_size(mosched_front_count(t->front), t->front->points);
    t->ended += ended;
    t->owed = (double)points * storing_seconds(t, t->spent / (double)t->ended);
    t->effort->reserve = t->owed;
}

static void survive(void *context, ms_pool *pool) {
    tuner *t = context;
    drop_stopped(pool);
    for (size_t i = 0; i < pool->born && t->failure.status == MOSCHED_OK; i++) {
        t->failure.status = keep(t, &pool->members[pool->living + i], &t->failure);
    }
    if (t->failure.status != MOSCHED_OK || pool->born == 0) {
        t->effort->allowed = 0;
        return;
    }
    reserve_time(t, pool->born);
    const size_t distinct = ms_pool_keep_distinct(pool);
    ms_select_by_crowding(pool->ranker, pool->members, distinct, pool->living);
}

static void observe(void *context, const ms_member *living, size_t count) {
    (void)living;
    (void)count;
    ms_front_trace(((const tuner *)context)->front, false);
}

static size_t population_for(tuner *t) {
    double combinations = 1;
    for (size_t i = 0; i < t->decisions; i++) {
        combinations = t->sizes[i] ? combinations * (double)t->sizes[i] : INFINITY;
    }
    const double allowed = (double)t->effort->allowed;
    t->tries_all = combinations <= ms_min(allowed, MOST_COMBINATIONS) && isinf(t->effort->seconds);
    if (t->tries_all) {
        t->effort->allowed = (uint64_t)combinations;
        return (size_t)combinations;
    }
    return (size_t)ms_min(ms_max(allowed / GENERATIONS, LEAST_POPULATION), MOST_POPULATION);
}

static mosched_status tune(tuner *t, const mosched_settings *settings, mosched_error *error) {
    ms_arena arena = {0};
    size_t *sizes = MS_NEW(&arena, size_t, t->decisions);
    MS_TRY(sizes ? MOSCHED_OK : MS_NO_MEMORY(error));
    ms_decision_sizes(t->options, sizes);
    if (t->picks_room) {
        sizes[t->decisions - 1] = t->problem->platform->room.choice_count;
    }
    t->sizes = sizes;
    const ms_evolution evolution = {.species = {t,
                                                sizeof(candidate) + t->decisions * sizeof(double),
                                                found, breed, .observe = observe},
                                    .selection = {.context = t, .survive = survive},
                                    .population = population_for(t),
                                    .objectives = t->problem->objective_count,
                                    .threads = settings->threads,
                                    .seed = settings->seed,
                                    .effort = t->effort};
    omp_init_lock(&t->lock);
    const mosched_status status = ms_evolve(&evolution, error);
    omp_destroy_lock(&t->lock);
    ms_arena_free(&arena);
    if (t->effort->cancelled) {
        return MS_CANCELLED(error);
    }
    MS_TRY(status);
    if (t->failure.status != MOSCHED_OK) {
        return MS_FAIL(error, t->failure.status, MS_NOWHERE, "%s", t->failure.message);
    }
    return t->ended ? MOSCHED_OK : refuse_time(t, error);
}

static bool advances(void *context, double share) {
    tuner *t = context;
    t->furthest = ms_max(t->furthest, share);
    return mosched_effort_advance(t->effort, share) && mosched_effort_left(t->effort) > 0;
}

static mosched_status simulate_once(tuner *t, mosched_error *error) {
    const mosched_progress progress = {advances, t};
    mosched_replay *replay = NULL;
    mosched_options *copy = NULL;
    mosched_status status =
        mosched_simulate(t->problem, t->options, &progress, t->front->notes, &replay, error);
    MS_TRY(status == MOSCHED_CANCELLED && !t->effort->cancelled ? refuse_time(t, error) : status);
    status = ms_options_copy(t->options, &copy, error);
    if (status != MOSCHED_OK) {
        mosched_options_free(copy);
        mosched_replay_free(replay);
        return status;
    }
    t->effort->spent = 1;
    return ms_front_add_simulated(t->front, t->problem, copy, replay, &replay->metrics, error);
}

mosched_status ms_solve_batch(const mosched_problem *problem, const mosched_options *options,
                              const mosched_settings *settings, mosched_front *front,
                              mosched_error *error) {
    MS_TRY(ms_batch_check(problem, options, error));
    mosched_effort effort;
    ms_front_begin(front, options, settings, &effort);
    const bool picks_room = ms_room_is_open(problem->platform, options);
    tuner t = {.problem = problem,
               .options = options,
               .front = front,
               .effort = &effort,
               .decisions = ms_decision_count(options) + picks_room,
               .picks_room = picks_room};
    MS_TRY(t.decisions ? tune(&t, settings, error) : simulate_once(&t, error));
    return ms_front_finish(front, error);
}
