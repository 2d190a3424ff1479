#include "tests/support/bench.h"

void bench_set_up(bench *b, world *w) {
    *b = (bench){.w = w, .f = world_fixture(w)};
    OK(ms_listing_init(&b->listing, b->f.problem, &error));
    b->plan = ms_arena_copy(&b->arena, ms_list_earliest_finish(&b->listing), w->task_count,
                            sizeof *b->plan);
    OK(ms_setting_init(&b->setting, b->f.problem, mosched_evaluate_plan(b->f.evaluator, b->plan),
                       b->listing.ranks, b->listing.order, &b->arena, &error));
}

void bench_tear_down(bench *b) {
    ms_listing_free(&b->listing);
    ms_arena_free(&b->arena);
    fixture_free(&b->f);
    free(b->w);
}

bool next_strategy(const mosched_problem *problem, mosched_step *step) {
    const mosched_platform *platform = mosched_problem_platform(problem);
    for (step->level++; step->node < mosched_platform_node_count(platform); step->node++) {
        if (step->level < mosched_platform_level_count(platform, step->node) &&
            mosched_problem_can_run(problem, step->task, step->node)) {
            return true;
        }
        step->level = 0;
    }
    return false;
}
