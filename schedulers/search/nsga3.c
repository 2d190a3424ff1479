/* NSGA-III: Deb and Jain 2014, "An evolutionary many-objective optimization algorithm using
 * reference-point-based nondominated sorting approach". As NSGA-II, but the last rank that fits is
 * cut by serving the reference direction with the fewest members, again and again, and parents are
 * drawn at random among those within the limits. Selection takes O(N^2) a generation.
 *
 * Departures: those of nsga2, and each objective is scaled by its range among the ranks that are in
 * question, not by the intercepts of a plane through the extreme points. */
#include "core/pareto/directions.h"
#include "schedulers/builtins.h"
#include "schedulers/search/genetic.h"
#include "schedulers/toolkit/list_run.h"

typedef struct niches {
    mosched_random random;
    size_t objectives;
    ms_point *directions; /* of length 1 */
    size_t count;
    size_t *taken, *waiting; /* by direction: its members that survive, and that still may */
    size_t *niche_of;        /* by member */
    double *distance;        /* by member: squared, to its direction */
} niches;

static void associate(const niches *n, const ms_point *point, size_t member) {
    double squared = 0;
    double farthest = -INFINITY;
    for (size_t k = 0; k < n->objectives; k++) {
        squared += point->at[k] * point->at[k];
    }
    for (size_t i = 0; i < n->count; i++) {
        double along = 0;
        for (size_t k = 0; k < n->objectives; k++) {
            along += point->at[k] * n->directions[i].at[k];
        }
        n->niche_of[member] = along > farthest ? i : n->niche_of[member];
        farthest = ms_max(farthest, along);
    }
    n->distance[member] = squared - farthest * farthest;
}

/* A random one of the directions that have the fewest members, and one waiting. */
static size_t emptiest(niches *n) {
    size_t best = MS_NONE;
    uint32_t ties = 0;
    for (size_t i = 0; i < n->count; i++) {
        if (n->waiting[i] && (best == MS_NONE || n->taken[i] <= n->taken[best])) {
            ties = best != MS_NONE && n->taken[i] == n->taken[best] ? ties + 1 : 1;
            best = mosched_random_below(&n->random, ties) == 0 ? i : best;
        }
    }
    return best;
}

/* A direction's first member is its nearest, and the others are random. */
static size_t member_for(niches *n, size_t niche, size_t first, size_t end) {
    size_t skip = mosched_random_below(&n->random, (uint32_t)n->waiting[niche]);
    size_t best = MS_NONE;
    for (size_t i = first; i < end; i++) {
        if (n->niche_of[i] == niche &&
            (n->taken[niche] ? skip-- == 0
                             : best == MS_NONE || n->distance[i] < n->distance[best])) {
            best = i;
        }
    }
    return best;
}

static void survive(void *context, ms_pool *pool) {
    niches *n = context;
    ms_member *members = pool->members;
    const size_t distinct = ms_pool_keep_distinct(pool);
    ms_sort_by_rank(pool->ranker, members, distinct);
    const size_t last_rank = members[pool->living - 1].rank;
    size_t first = 0;
    size_t end = 0;
    for (; end < distinct && members[end].rank <= last_rank; end++) {
        first += members[end].rank < last_rank;
    }
    const ms_frame frame = ms_frame_around(members, end, n->objectives);
    memset(n->taken, 0, n->count * sizeof *n->taken);
    memset(n->waiting, 0, n->count * sizeof *n->waiting);
    for (size_t i = 0; i < end; i++) {
        const ms_point point = ms_frame_point(&frame, &members[i].score);
        associate(n, &point, i);
        (i < first ? n->taken : n->waiting)[n->niche_of[i]]++;
    }
    for (; first < pool->living; first++) {
        const size_t niche = emptiest(n);
        const size_t chosen = member_for(n, niche, first, end);
        ms_swap_members(&members[first], &members[chosen]);
        n->niche_of[chosen] = n->niche_of[first];
        n->distance[chosen] = n->distance[first];
        n->taken[niche]++;
        n->waiting[niche]--;
    }
}

static size_t mate(const void *context, const ms_pool *pool, size_t child, mosched_random *random) {
    (void)context;
    (void)child;
    const size_t one = mosched_random_below(random, (uint32_t)pool->living);
    const size_t other = mosched_random_below(random, (uint32_t)pool->living);
    return pool->members[one].score.violation <= pool->members[other].score.violation ? one : other;
}

static mosched_status schedule(mosched_run *run, mosched_error *error) {
    const size_t population = ms_population_of(run);
    niches n = {.random = mosched_random_seeded(mosched_run_seed(run), 0),
                .objectives = mosched_problem_objective_count(mosched_run_problem(run)),
                .directions = MS_RUN_NEW(run, ms_point, population),
                .taken = MS_RUN_NEW(run, size_t, population),
                .waiting = MS_RUN_NEW(run, size_t, population),
                .niche_of = MS_RUN_NEW(run, size_t, 2 * population),
                .distance = MS_RUN_NEW(run, double, 2 * population)};
    if (!n.directions || !n.taken || !n.waiting || !n.niche_of || !n.distance) {
        return MS_NO_MEMORY(error);
    }
    n.count = ms_even_directions(n.objectives, population, n.directions);
    for (size_t i = 0; i < n.count; i++) {
        const double length = sqrt(ms_squared_distance(&n.directions[i], &(ms_point){{0}}));
        for (size_t k = 0; k < n.objectives; k++) {
            n.directions[i].at[k] /= length;
        }
    }
    return ms_evolve_plans(run, (ms_selection){&n, survive, mate}, error);
}

const mosched_scheduler ms_nsga3 = {
    .descriptor = {MOSCHED_SCHEDULER("nsga3", MOSCHED_FEATURE_GRAPHS | MOSCHED_FEATURE_SEARCH),
                   .summary =
                       "a genetic search that keeps its spread by reference directions; a front",
                   MOSCHED_OPTIONS(MS_GENETIC_OPTIONS)},
    .schedule = schedule,
};
