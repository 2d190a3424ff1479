/* The generational loop that genetic algorithms share. It knows neither what a genome means nor how
 * survivors are chosen. Each child has its own random stream and its own slot, so the result does
 * not depend on the number of threads. */
#ifndef MS_PARETO_EVOLUTION_H
#define MS_PARETO_EVOLUTION_H

#include "core/pareto/ranking.h"
#include "mosched/effort.h"
#include "mosched/random.h"

/* Making one individual. */
typedef struct ms_birth {
    size_t worker; /* below `threads`; no two births at the same time share it */
    mosched_random random;
    void *genome; /* to fill */
} ms_birth;

/* What is being evolved. `found` and `breed` run on several threads at once. */
typedef struct ms_species {
    void *context;
    size_t genome_bytes;
    /* Makes and scores member `index` of the first generation. */
    ms_score (*found)(void *context, size_t index, ms_birth *birth);
    /* Makes and scores a child. */
    ms_score (*breed)(void *context, const void *mother, const void *father, ms_birth *birth);
    /* Receives the undominated members of the first generation, and of the last; may be NULL. */
    mosched_status (*deliver)(void *context, const void *genome, mosched_error *error);
    /* Sees the living after each generation; may be NULL. */
    void (*observe)(void *context, const ms_member *living, size_t count);
} ms_species;

/* Twice the population's members: the living, then those just born, then ones that only lend their
 * genomes to the next children. */
typedef struct ms_pool {
    ms_member *members;
    size_t living, born, population;
    size_t genome_bytes;
    uint64_t generation;
    ms_ranker *ranker;
} ms_pool;

/* Sorts the living and the born by ms_sort_distinct, and returns how many count. As many of those
 * as fit are then the living. */
size_t ms_pool_keep_distinct(ms_pool *pool);

typedef struct ms_selection {
    void *context;
    /* Moves the survivors to the start, and sets `living`. Those with a `rank` of 0 are the front.
     */
    void (*survive)(void *context, ms_pool *pool);
    /* Picks a parent for this child of the generation, on several threads at once. NULL stands for
     * a binary tournament by `rank`, then `crowding`. */
    size_t (*mate)(const void *context, const ms_pool *pool, size_t child, mosched_random *random);
} ms_selection;

typedef struct ms_evolution {
    ms_species species;
    ms_selection selection;
    size_t population, objectives, threads;
    uint64_t seed;
    mosched_effort *effort;
} ms_evolution;

/* Runs until the effort is spent, but always makes one individual. */
mosched_status ms_evolve(const ms_evolution *evolution, mosched_error *error);

#endif
