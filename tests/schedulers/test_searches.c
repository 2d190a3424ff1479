/* The operators, and known answers for every search. */
#include "core/model/schedule.h"
#include "core/text/fields.h"
#include "schedulers/search/operators.h"
#include "tests/support/papers.h"
#include "tests/support/world.h"

static double metric_at(const mosched_front *front, size_t point, mosched_metric metric) {
    return mosched_metrics_get(mosched_front_metrics(front, point), metric);
}

static void expect_plan(const fixture *f, const mosched_step *plan) {
    OK(ms_schedule_from_plan(f->schedule, plan, &error));
    for (size_t task = 0; task < mosched_graph_task_count(f->graph); task++) {
        for (size_t i = 0; i < mosched_graph_parent_count(f->graph, task); i++) {
            assert_true(f->schedule->position_of[mosched_graph_parent(f->graph, task, i).task] <
                        f->schedule->position_of[task]);
        }
    }
}

TEST(operators_keep_plans_valid) {
    size_t mixed = 0;
    for (uint64_t seed = 0; seed < 100; seed++) {
        mosched_random random = mosched_random_derived(seed, 0, 0);
        world *w = world_random(&random, 50);
        fixture f = world_fixture(w);
        ms_arena arena = {0};
        const ms_breeder breeder = ms_breeder_create(f.problem, &arena);
        const size_t bytes = w->task_count * sizeof(mosched_step);
        mosched_step *plans[3];
        for (size_t i = 0; i < 3; i++) {
            plans[i] = ms_arena_alloc(&arena, 1, bytes);
            ms_random_plan(&breeder, &random, plans[i]);
            expect_plan(&f, plans[i]);
        }
        for (size_t round = 0; round < 60; round++) {
            mosched_step *child = plans[round % 3];
            ms_cross(&breeder, plans[(round + 1) % 3], plans[(round + 2) % 3], &random, child);
            expect_plan(&f, child);
            mixed += memcmp(child, plans[(round + 1) % 3], bytes) != 0 &&
                     memcmp(child, plans[(round + 2) % 3], bytes) != 0;
            ms_mutate(&breeder, &random, child);
            expect_plan(&f, child);
        }
        ms_arena_free(&arena);
        fixture_free(&f);
        free(w);
    }
    assert_true(mixed > 1000);
}

static const char *const SEARCHES[] = {"nsga2",  "nsga3", "spea2",   "moead",
                                       "fusion", "aco",   "weighted"};
enum { GENETIC = 4, EVOLVING = 5 }; /* how many of those, from the first */

TEST(the_genetic_ones_find_the_optimum_of_hefts_example_unseeded) {
    fixture f = fixture_from(HEFT_PAPER_GRAPH, THREE_PROCESSORS);
    for (size_t i = 0; i < GENETIC; i++) {
        double shortest = INFINITY;
        for (uint64_t seed = 1; seed <= 3; seed++) {
            mosched_front *front = solve(
                f.problem, SEARCHES[i], MS_KEYS("seeding", "off", "evaluations", "20000"), seed, 1);
            assert_int_equal(mosched_front_count(front), 1);
            shortest = fmin(shortest, metric_at(front, 0, MOSCHED_MAKESPAN));
            mosched_front_free(front);
        }
        SAME(shortest, 73);
    }
    fixture_free(&f);
}

/* Work w takes w s and 4w J when fast, and 2w s and 2w J when slow. These works add up to every
 * number from 0 to 31, so the front is all (31 + s, 124 - 2s). */
static fixture line_of_32_points(void) {
    const fixture f = fixture_from(
        "tasks: [{name: a, work: 1}, {name: b, work: 2}, {name: c, work: 4}, {name: d, work: 8}, "
        "{name: e, work: 16}]",
        "node_types: [{name: p, levels: [{frequency: 1, power: 1}, {frequency: 2, power: 4}]}]");
    OK(mosched_problem_set_objectives(
        f.problem, (mosched_metric[]){MOSCHED_MAKESPAN, MOSCHED_ENERGY}, 2, &error));
    return f;
}

TEST(they_find_a_known_front_within_a_limit) {
    fixture f = line_of_32_points();
    OK(mosched_problem_set_limit(f.problem, MOSCHED_ENERGY, 100, &error));
    for (size_t search = 0; search < EVOLVING; search++) {
        mosched_front *front =
            solve(f.problem, SEARCHES[search], MS_KEYS("evaluations", "5000"), 1, 1);
        assert_int_equal(mosched_front_count(front), 20);
        for (size_t i = 0; i < 20; i++) {
            SAME(metric_at(front, i, MOSCHED_MAKESPAN), 43 + (double)i);
            SAME(metric_at(front, i, MOSCHED_ENERGY), 100 - 2 * (double)i);
        }
        mosched_front_free(front);
    }
    fixture_free(&f);
}

TEST(a_small_population_spreads_from_end_to_end) {
    fixture f = line_of_32_points();
    for (size_t search = 0; search < GENETIC; search++) {
        mosched_front *front =
            solve(f.problem, SEARCHES[search],
                  MS_KEYS("evaluations", "4000", "population", "8", "seeding", "off"), 1, 1);
        const size_t last = mosched_front_count(front) - 1;
        assert_true(metric_at(front, 0, MOSCHED_MAKESPAN) == 31 &&
                    metric_at(front, last, MOSCHED_MAKESPAN) == 62);
        for (size_t i = 0; i < last; i++) {
            assert_true(metric_at(front, i + 1, MOSCHED_MAKESPAN) -
                            metric_at(front, i, MOSCHED_MAKESPAN) <=
                        9);
        }
        mosched_front_free(front);
    }
    fixture_free(&f);
}

TEST(ants_do_better_with_pheromone_than_without) {
    double sums[2] = {0, 0};
    for (uint64_t seed = 0; seed < 30; seed++) {
        mosched_random random = mosched_random_derived(seed, 0, 0);
        world *w = world_random(&random, 60);
        fixture f = world_fixture(w);
        OK(mosched_problem_set_objectives(f.problem, &(mosched_metric){MOSCHED_ENERGY}, 1, &error));
        for (size_t lays = 0; lays < 2; lays++) {
            mosched_front *front =
                solve(f.problem, "aco",
                      MS_KEYS("evaluations", "1500", "evaporation", lays ? "0.3" : "0"), seed, 1);
            sums[lays] += log(1 + metric_at(front, 0, MOSCHED_ENERGY));
            mosched_front_free(front);
        }
        fixture_free(&f);
        free(w);
    }
    assert_true(sums[1] < sums[0]);
}

TEST(the_first_seed_is_heft_unless_seeding_is_off) {
    fixture f = fixture_from(HEFT_PAPER_GRAPH, THREE_PROCESSORS);
    mosched_front *seeded = solve(f.problem, "nsga2", MS_KEYS("evaluations", "1"), 1, 1);
    mosched_front *unseeded =
        solve(f.problem, "nsga2", MS_KEYS("evaluations", "1", "seeding", "false"), 1, 1);
    SAME(metric_at(seeded, 0, MOSCHED_MAKESPAN), 80);
    assert_true(metric_at(unseeded, 0, MOSCHED_MAKESPAN) > 80);
    mosched_front_free(seeded);
    mosched_front_free(unseeded);
    fixture_free(&f);
}

TEST(with_no_time_each_still_returns_a_schedule) {
    fixture f = fixture_from(HEFT_PAPER_GRAPH, THREE_PROCESSORS);
    for (size_t i = 0; i < MS_COUNT(SEARCHES); i++) {
        mosched_front *front = solve(f.problem, SEARCHES[i], MS_KEYS("seconds", "1 us"), 1, 2);
        assert_true(mosched_front_count(front) == 1 && mosched_front_evaluations(front) >= 1);
        mosched_front_free(front);
    }
    fixture_free(&f);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(operators_keep_plans_valid),
        cmocka_unit_test(the_genetic_ones_find_the_optimum_of_hefts_example_unseeded),
        cmocka_unit_test(they_find_a_known_front_within_a_limit),
        cmocka_unit_test(a_small_population_spreads_from_end_to_end),
        cmocka_unit_test(ants_do_better_with_pheromone_than_without),
        cmocka_unit_test(the_first_seed_is_heft_unless_seeding_is_off),
        cmocka_unit_test(with_no_time_each_still_returns_a_schedule),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
