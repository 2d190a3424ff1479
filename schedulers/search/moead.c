/* MOEA/D: Zhang and Li 2007, "MOEA/D: a multiobjective evolutionary algorithm based on
 * decomposition". Each member minimizes its own weighted Tchebycheff distance to the ideal point.
 * Its child has parents from the members with the nearest weights, and may replace those members.
 * Selection takes O(N T) a generation, for T neighbours.
 *
 * As in Li and Zhang 2009, a child replaces two members at most, and one parent in ten comes from
 * anywhere. Departures: those of nsga2; a generation's children are made together, so that they can
 * be made in parallel; a smaller violation always wins; and each member starts as its best founder.
 */
#include "core/base/sort.h"
#include "core/pareto/directions.h"
#include "schedulers/builtins.h"
#include "schedulers/search/genetic.h"
#include "schedulers/toolkit/list_run.h"

#define LOCAL_MATING 0.9
#define LEAST_WEIGHT 1e-3 /* with none, a member would not care how bad that objective is */

enum { MOST_NEIGHBOURS = 20, MOST_REPLACED = 2 };

typedef struct subproblems {
    mosched_random random;
    size_t objectives, count, neighbour_count;
    ms_point *weights;
    size_t *neighbours; /* for each subproblem, itself among them */
    ms_point *points;   /* by member */
} subproblems;

static double distance_of(const subproblems *s, size_t subproblem, size_t member) {
    double farthest = -INFINITY;
    for (size_t k = 0; k < s->objectives; k++) {
        farthest = ms_max(farthest, ms_max(s->weights[subproblem].at[k], LEAST_WEIGHT) *
                                        s->points[member].at[k]);
    }
    return farthest;
}

static bool is_better(const subproblems *s, const ms_member *members, size_t subproblem, size_t one,
                      size_t other) {
    return members[one].score.violation != members[other].score.violation
               ? members[one].score.violation < members[other].score.violation
               : distance_of(s, subproblem, one) <= distance_of(s, subproblem, other);
}

static void replace(const subproblems *s, const ms_pool *pool, size_t member, size_t by) {
    memcpy(pool->members[member].solution, pool->members[by].solution, pool->genome_bytes);
    pool->members[member].score = pool->members[by].score;
    s->points[member] = s->points[by];
}

/* The founders go where children do, and each subproblem takes a copy of its best. */
static void share_founders(const subproblems *s, ms_pool *pool) {
    for (size_t i = 0; i < pool->born; i++) {
        ms_swap_members(&pool->members[i], &pool->members[s->count + i]);
        s->points[s->count + i] = s->points[i];
    }
    for (size_t subproblem = 0; subproblem < s->count; subproblem++) {
        size_t best = s->count;
        for (size_t i = best + 1; i < s->count + pool->born; i++) {
            best = is_better(s, pool->members, subproblem, best, i) ? best : i;
        }
        replace(s, pool, subproblem, best);
    }
    pool->living = s->count;
}

static void update(subproblems *s, ms_pool *pool) {
    const size_t all = pool->living + pool->born;
    const ms_frame frame = ms_frame_around(pool->members, all, s->objectives);
    for (size_t i = 0; i < all; i++) {
        s->points[i] = ms_frame_point(&frame, &pool->members[i].score);
    }
    if (pool->living == 0) {
        share_founders(s, pool);
        return;
    }
    for (size_t child = pool->living; child < all; child++) {
        const size_t *near =
            &s->neighbours[(pool->members[child].birth - 1) % s->count * s->neighbour_count];
        const size_t first = mosched_random_below(&s->random, (uint32_t)s->neighbour_count);
        for (size_t i = 0, replaced = 0; i < s->neighbour_count && replaced < MOST_REPLACED; i++) {
            const size_t member = near[(first + i) % s->neighbour_count];
            if (is_better(s, pool->members, member, child, member)) {
                replace(s, pool, member, child);
                replaced++;
            }
        }
    }
}

/* Many members are copies, and only the first of them is on the front. */
static void survive(void *context, ms_pool *pool) {
    ms_member *members = pool->members;
    update(context, pool);
    for (size_t i = 0; i < pool->living; i++) {
        members[i].rank = 0;
        for (size_t j = 0; j < pool->living && members[i].rank == 0; j++) {
            const bool is_earlier = j < i;
            members[i].rank = ms_covers(&members[j].score, &members[i].score) &&
                              (is_earlier || !ms_covers(&members[i].score, &members[j].score));
        }
    }
}

static size_t mate(const void *context, const ms_pool *pool, size_t child, mosched_random *random) {
    const subproblems *s = context;
    return mosched_random_unit(random) < LOCAL_MATING
               ? s->neighbours[child * s->neighbour_count +
                               mosched_random_below(random, (uint32_t)s->neighbour_count)]
               : mosched_random_below(random, (uint32_t)pool->living);
}

/* An even lattice seldom has just the population's size; the weights past it are random. */
static void lay_out(subproblems *s, ms_keyed *keys) {
    for (size_t i = ms_even_directions(s->objectives, s->count, s->weights); i < s->count; i++) {
        double sum = 0;
        for (size_t k = 0; k < s->objectives; k++) {
            sum += s->weights[i].at[k] = 1e-9 - ms_log(1 - mosched_random_unit(&s->random));
        }
        for (size_t k = 0; k < s->objectives; k++) {
            s->weights[i].at[k] /= sum;
        }
    }
    for (size_t i = 0; i < s->count; i++) {
        for (size_t j = 0; j < s->count; j++) {
            const size_t other = (i + j) % s->count;
            keys[j] = (ms_keyed){ms_squared_distance(&s->weights[i], &s->weights[other]), other};
        }
        ms_sort_keyed(keys, keys + s->count, s->count);
        for (size_t j = 0; j < s->neighbour_count; j++) {
            s->neighbours[i * s->neighbour_count + j] = keys[j].index;
        }
    }
}

static mosched_status schedule(mosched_run *run, mosched_error *error) {
    const size_t count = ms_population_of(run);
    ms_keyed *keys = MS_RUN_NEW(run, ms_keyed, 2 * count);
    subproblems s = {.random = mosched_random_seeded(mosched_run_seed(run), 0),
                     .objectives = mosched_problem_objective_count(mosched_run_problem(run)),
                     .count = count,
                     .neighbour_count = count < MOST_NEIGHBOURS ? count : MOST_NEIGHBOURS,
                     .weights = MS_RUN_NEW(run, ms_point, count),
                     .neighbours = MS_RUN_NEW(run, size_t, MOST_NEIGHBOURS * count),
                     .points = MS_RUN_NEW(run, ms_point, 2 * count)};
    if (!keys || !s.weights || !s.neighbours || !s.points) {
        return MS_NO_MEMORY(error);
    }
    lay_out(&s, keys);
    return ms_evolve_plans(run, (ms_selection){&s, survive, mate}, error);
}

const mosched_scheduler ms_moead = {
    .descriptor = {MOSCHED_SCHEDULER("moead", MOSCHED_FEATURE_GRAPHS | MOSCHED_FEATURE_SEARCH),
                   .summary = "a genetic search with a weighted goal for each member; a front",
                   MOSCHED_OPTIONS(MS_GENETIC_OPTIONS)},
    .schedule = schedule,
};
