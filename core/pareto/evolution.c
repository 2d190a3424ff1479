#include "core/pareto/evolution.h"

#include <omp.h>

#include "core/base/error.h"
#include "core/pareto/effort.h"

#define UNBORN 0

size_t ms_pool_keep_distinct(ms_pool *pool) {
    const size_t distinct =
        ms_sort_distinct(pool->ranker, pool->members, pool->living + pool->born);
    pool->living = distinct < pool->population ? distinct : pool->population;
    return distinct;
}

static const void *pick_parent(const ms_selection *selection, const ms_pool *p, size_t child,
                               mosched_random *random) {
    if (selection->mate) {
        return p->members[selection->mate(selection->context, p, child, random)].solution;
    }
    const ms_member *a = &p->members[mosched_random_below(random, (uint32_t)p->living)];
    const ms_member *b = &p->members[mosched_random_below(random, (uint32_t)p->living)];
    const bool a_wins = a->rank != b->rank ? a->rank < b->rank : a->crowding >= b->crowding;
    return (a_wins ? a : b)->solution;
}

static void give_birth(const ms_evolution *e, const ms_pool *p, size_t index, size_t worker) {
    ms_member *child = &p->members[p->living + index];
    const uint64_t number = p->generation * e->population + index + 1;
    if (number > 1 && mosched_effort_left(e->effort) == 0) { /* time ran out in mid-generation */
        child->birth = UNBORN;
        return;
    }
    ms_birth birth = {worker, mosched_random_derived(e->seed, p->generation, index),
                      child->solution};
    if (p->generation == 0) {
        child->score = e->species.found(e->species.context, index, &birth);
        if (worker == 0) { /* founders can be slow, and the user may want to stop */
            ms_effort_report(e->effort);
        }
    } else {
        const void *mother = pick_parent(&e->selection, p, index, &birth.random);
        const void *father = pick_parent(&e->selection, p, index, &birth.random);
        child->score = e->species.breed(e->species.context, mother, father, &birth);
    }
    child->birth = number;
}

/* Returns how many were born; they follow the living. */
static size_t make_children(const ms_evolution *e, const ms_pool *p, size_t wanted) {
    /* OpenMP ends the process if it cannot start a thread; it has no way to report that. */
#pragma omp parallel for schedule(guided) num_threads((int)e->threads)
    for (size_t index = 0; index < wanted; index++) {
        give_birth(e, p, index, (size_t)omp_get_thread_num());
    }
    ms_member *children = p->members + p->living;
    size_t born = 0;
    for (size_t i = 0; i < wanted; i++) {
        if (children[i].birth != UNBORN) {
            ms_swap_members(&children[i], &children[born++]);
        }
    }
    return born;
}

static void advance(const ms_evolution *e, ms_pool *p, uint64_t allowed) {
    p->born = make_children(e, p, allowed < e->population ? (size_t)allowed : e->population);
    e->selection.survive(e->selection.context, p);
    p->generation++;
    mosched_effort_spend(e->effort, p->born);
    if (e->species.observe) {
        e->species.observe(e->species.context, p->members, p->living);
    }
}

static mosched_status deliver_front(const ms_species *species, const ms_pool *p,
                                    mosched_error *error) {
    for (size_t i = 0; species->deliver && i < p->living; i++) {
        if (p->members[i].rank == 0) {
            MS_TRY(species->deliver(species->context, p->members[i].solution, error));
        }
    }
    return MOSCHED_OK;
}

static mosched_status run_generations(const ms_evolution *e, ms_pool *p, mosched_error *error) {
    uint64_t left = mosched_effort_left(e->effort);
    advance(e, p, left ? left : 1);
    /* Survival by diversity can lose a good founder, and keep worse points in its place. */
    MS_TRY(deliver_front(&e->species, p, error));
    while ((left = mosched_effort_left(e->effort))) {
        advance(e, p, left);
    }
    return p->generation > 1 ? deliver_front(&e->species, p, error) : MOSCHED_OK;
}

mosched_status ms_evolve(const ms_evolution *evolution, mosched_error *error) {
    const size_t capacity = 2 * evolution->population;
    ms_arena arena = {0};
    ms_pool p = {.members = MS_NEW(&arena, ms_member, capacity),
                 .population = evolution->population,
                 .genome_bytes = evolution->species.genome_bytes,
                 .ranker = ms_ranker_create(&arena, capacity, evolution->objectives)};
    for (size_t i = 0; i < capacity && !arena.failed; i++) {
        p.members[i].solution = ms_arena_alloc(&arena, 1, evolution->species.genome_bytes);
    }
    const mosched_status status =
        arena.failed ? MS_NO_MEMORY(error) : run_generations(evolution, &p, error);
    ms_arena_free(&arena);
    return status;
}
