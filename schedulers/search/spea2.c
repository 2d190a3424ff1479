/* SPEA2: Zitzler, Laumanns and Thiele 2001, "SPEA2: improving the strength Pareto evolutionary
 * algorithm". A member's strength is the number that it dominates. Its fitness is the sum of the
 * strengths of those that dominate it, plus a density from its k-th nearest neighbour. Too many
 * undominated members are cut by dropping the one nearest to another, again and again. Selection
 * takes O(N^2) a generation.
 *
 * Departures: those of nsga2, with distances between scaled logarithms. Of the two nearest members,
 * the second nearest neighbour decides, and no further ones. */
#include "core/base/sort.h"
#include "core/pareto/directions.h"
#include "schedulers/builtins.h"
#include "schedulers/search/genetic.h"
#include "schedulers/toolkit/list_run.h"

/* Squared distances. */
typedef struct neighbours {
    double first, second;
    size_t first_is, second_is;
} neighbours;

/* Each array has room for parents and children. */
typedef struct scratch {
    size_t objectives;
    ms_point *points;
    size_t *strengths;
    double *nearest; /* the k least distances */
    neighbours *near;
    ms_keyed *keys; /* twice */
    ms_member *spare;
} scratch;

static double density(const scratch *s, size_t member, size_t count) {
    const size_t k = (size_t)sqrt((double)count);
    for (size_t i = 0; i < k; i++) {
        s->nearest[i] = INFINITY;
    }
    for (size_t other = 0; other < count; other++) {
        const double distance = ms_squared_distance(&s->points[member], &s->points[other]);
        if (other != member && distance < s->nearest[k - 1]) {
            size_t at = k - 1;
            for (; at > 0 && s->nearest[at - 1] > distance; at--) {
                s->nearest[at] = s->nearest[at - 1];
            }
            s->nearest[at] = distance;
        }
    }
    return 1 / (sqrt(s->nearest[k - 1]) + 2);
}

/* The members are sorted, so only earlier ones dominate. `rank` gets the sum of strengths. */
static void assign_fitness(const scratch *s, ms_member *members, size_t count) {
    const ms_frame frame = ms_frame_around(members, count, s->objectives);
    for (size_t i = 0; i < count; i++) {
        s->points[i] = ms_frame_point(&frame, &members[i].score);
        s->strengths[i] = 0;
        for (size_t j = i + 1; j < count; j++) {
            s->strengths[i] += ms_covers(&members[i].score, &members[j].score);
        }
    }
    for (size_t i = 0; i < count; i++) {
        members[i].rank = 0;
        for (size_t j = 0; j < i; j++) {
            members[i].rank +=
                ms_covers(&members[j].score, &members[i].score) ? s->strengths[j] : 0;
        }
        members[i].crowding = -density(s, i, count);
    }
}

/* Among the members whose key is below 1: those that are undominated and not dropped. */
static neighbours neighbours_of(const scratch *s, size_t member, size_t count) {
    neighbours near = {INFINITY, INFINITY, MS_NONE, MS_NONE};
    for (size_t other = 0; other < count; other++) {
        const double distance = other != member && s->keys[other].key < 1
                                    ? ms_squared_distance(&s->points[member], &s->points[other])
                                    : INFINITY;
        if (distance < near.first) {
            near = (neighbours){distance, near.first, other, near.first_is};
        } else if (distance < near.second) {
            near = (neighbours){near.first, distance, near.first_is, other};
        }
    }
    return near;
}

static void truncate_front(const scratch *s, size_t count, size_t excess) {
    for (size_t dropped = MS_NONE, round = 0; round < excess; round++) {
        size_t worst = MS_NONE;
        for (size_t i = 0; i < count; i++) {
            neighbours *near = &s->near[i];
            if (s->keys[i].key >= 1) {
                continue;
            }
            if (round == 0 || near->first_is == dropped || near->second_is == dropped) {
                *near = neighbours_of(s, i, count);
            }
            if (worst == MS_NONE || near->first < s->near[worst].first ||
                (near->first == s->near[worst].first && near->second < s->near[worst].second)) {
                worst = i;
            }
        }
        s->keys[worst].key = 1;
        dropped = worst;
    }
}

static void survive(void *context, ms_pool *pool) {
    const scratch *s = context;
    ms_member *members = pool->members;
    const size_t count = ms_pool_keep_distinct(pool);
    size_t undominated = 0;
    assign_fitness(s, members, count);
    for (size_t i = 0; i < count; i++) {
        s->keys[i] = (ms_keyed){(double)members[i].rank - members[i].crowding, i};
        undominated += members[i].rank == 0;
    }
    truncate_front(s, count, undominated > pool->living ? undominated - pool->living : 0);
    ms_sort_keyed(s->keys, s->keys + count, count);
    for (size_t i = 0; i < count; i++) {
        s->spare[i] = members[s->keys[i].index];
    }
    memcpy(members, s->spare, count * sizeof *members);
}

static mosched_status schedule(mosched_run *run, mosched_error *error) {
    const size_t room = 2 * ms_population_of(run);
    scratch s = {.objectives = mosched_problem_objective_count(mosched_run_problem(run)),
                 .points = MS_RUN_NEW(run, ms_point, room),
                 .strengths = MS_RUN_NEW(run, size_t, room),
                 .nearest = MS_RUN_NEW(run, double, room),
                 .near = MS_RUN_NEW(run, neighbours, room),
                 .keys = MS_RUN_NEW(run, ms_keyed, 2 * room),
                 .spare = MS_RUN_NEW(run, ms_member, room)};
    if (!s.points || !s.strengths || !s.nearest || !s.near || !s.keys || !s.spare) {
        return MS_NO_MEMORY(error);
    }
    return ms_evolve_plans(run, (ms_selection){.context = &s, .survive = survive}, error);
}

const mosched_scheduler ms_spea2 = {
    .descriptor = {MOSCHED_SCHEDULER("spea2", MOSCHED_FEATURE_GRAPHS | MOSCHED_FEATURE_SEARCH),
                   .summary = "a genetic search by strength and nearest neighbours; a front",
                   MOSCHED_OPTIONS(MS_GENETIC_OPTIONS)},
    .schedule = schedule,
};
