/* A random problem, with what the parts of a search need to work on it. */
#ifndef TESTS_BENCH_H
#define TESTS_BENCH_H

#include "schedulers/search/setting.h"
#include "schedulers/toolkit/listing.h"
#include "tests/support/world.h"

typedef struct bench {
    world *w;
    fixture f;
    ms_arena arena;
    ms_listing listing;
    ms_setting setting;
    mosched_step *plan; /* HEFT's at first */
} bench;

/* Takes over the world. */
void bench_set_up(bench *b, world *w);
void bench_tear_down(bench *b);

/* Steps through every node and level that can run the task, from node 0 at level UINT16_MAX. */
bool next_strategy(const mosched_problem *problem, mosched_step *step);

#define EACH_STRATEGY(problem, step, its_task)                                                     \
    for (mosched_step step = {its_task, 0, UINT16_MAX};                                            \
         next_strategy(problem, &(step));) /* NOLINT(bugprone-macro-parentheses) */

#endif
