/* NSGA-II: Deb, Pratap, Agarwal and Meyarivan 2002, "A fast and elitist multiobjective genetic
 * algorithm". Parents and children are ranked together by constraint domination, and the last rank
 * that fits is cut by crowding distance. A generation of N takes O(N (v + e)) to breed and score,
 * and at worst O(N^2) to rank.
 *
 * Departures from the paper: the operators are for schedules, members with equal scores count once,
 * crowding is measured between logarithms, and the first generation comes from list heuristics
 * unless `seeding` is off. */
#include "schedulers/builtins.h"
#include "schedulers/search/genetic.h"

static void survive(void *context, ms_pool *pool) {
    (void)context;
    const size_t distinct = ms_pool_keep_distinct(pool);
    ms_select_by_crowding(pool->ranker, pool->members, distinct, pool->living);
}

static mosched_status schedule(mosched_run *run, mosched_error *error) {
    return ms_evolve_plans(run, (ms_selection){.survive = survive}, error);
}

const mosched_scheduler ms_nsga2 = {
    .descriptor = {MOSCHED_SCHEDULER("nsga2", MOSCHED_FEATURE_GRAPHS | MOSCHED_FEATURE_SEARCH),
                   .summary =
                       "a genetic search that keeps its spread by crowding distance; a front",
                   MOSCHED_OPTIONS(MS_GENETIC_OPTIONS)},
    .schedule = schedule,
};
