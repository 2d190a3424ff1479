/* The published examples, and what the schedulers that know of energy, risk and money promise. */
#include "core/model/schedule.h"
#include "core/text/fields.h"
#include "tests/support/papers.h"
#include "tests/support/world.h"

static mosched_metrics result_of(const fixture *f, const char *name, const char *const *options) {
    mosched_front *front = solve(f->problem, name, options, 1, 1);
    const mosched_metrics metrics = *mosched_front_metrics(front, 0);
    mosched_front_free(front);
    return metrics;
}

TEST(cpop_and_peft_give_their_papers_makespans) {
    fixture f = fixture_from(HEFT_PAPER_GRAPH, THREE_PROCESSORS);
    SAME(result_of(&f, "cpop", NULL).value[MOSCHED_MAKESPAN], 86);
    fixture_free(&f);
    f = fixture_from(PEFT_PAPER_GRAPH, THREE_PROCESSORS);
    SAME(result_of(&f, "peft", NULL).value[MOSCHED_MAKESPAN], 122);
    SAME(result_of(&f, "heft", NULL).value[MOSCHED_MAKESPAN], 133);
    fixture_free(&f);
}

/* The processors are those of Xiao, Xie, Li and Li 2016. */
TEST(mslecc_gives_its_papers_schedule) {
    fixture f = fixture_from(HEFT_PAPER_GRAPH,
                             "network: {bandwidth: 1}\nnode_types:\n"
                             "- {name: P1, levels: {from: 0.26, to: 1, step: 0.01}, dynamic_power: "
                             "{base: 0.03, capacitance: 0.8, exponent: 2.9}}\n"
                             "- {name: P2, levels: {from: 0.26, to: 1, step: 0.01}, dynamic_power: "
                             "{base: 0.04, capacitance: 0.8, exponent: 2.5}}\n"
                             "- {name: P3, levels: {from: 0.29, to: 1, step: 0.01}, dynamic_power: "
                             "{base: 0.07, capacitance: 1.0, exponent: 2.5}}");
    OK(mosched_problem_set_limit(f.problem, MOSCHED_ENERGY, 80.995, &error));
    const mosched_metrics metrics = result_of(&f, "mslecc", NULL);
    NEAR(metrics.value[MOSCHED_MAKESPAN], 129.3660, 5e-7);
    NEAR(metrics.value[MOSCHED_ENERGY], 80.9939, 5e-7);
    fixture_free(&f);
}

TEST(calibrating_keeps_a_limit_that_the_estimates_would_miss) {
    static const struct {
        const char *name;
        mosched_metric metric;
    } rationers[] = {
        {"mslecc", MOSCHED_ENERGY}, {"mslbl", MOSCHED_COST}, {"esrg", MOSCHED_RELIABILITY}};
    size_t rescued = 0;
    for (uint64_t seed = 0; seed < 150; seed++) {
        mosched_random random = mosched_random_derived(seed, 0, 0);
        world *w = world_random(&random, 40);
        fixture f = world_fixture(w);
        const char *name = rationers[seed % 3].name;
        const mosched_metric metric = rationers[seed % 3].metric;
        const double unlimited = result_of(&f, name, NULL).value[metric];
        OK(mosched_problem_set_limit(f.problem, metric, metric == MOSCHED_RELIABILITY ? 1 : -1e9,
                                     &error));
        const double sparing = result_of(&f, name, MS_KEYS("calibrate", "false")).value[metric];
        const double limit = (sparing + unlimited) / 2;
        OK(mosched_problem_set_limit(f.problem, metric, limit, &error));
        assert_true(ms_within_limit(metric, result_of(&f, name, NULL).value[metric], limit));
        rescued += !ms_within_limit(
            metric, result_of(&f, name, MS_KEYS("calibrate", "false")).value[metric], limit);
        fixture_free(&f);
        free(w);
    }
    assert_in_range(rescued, 10, 150);
}

static const char THREE_WAYS[] =
    "node_types:\n"
    "- {name: quick, speed: 4, levels: [{frequency: 1, power: 100}], faults: {transient_rate: "
    "1e-3}}\n"
    "- {name: frugal, levels: [{frequency: 1, power: 1}], faults: {transient_rate: 1e-3}}\n"
    "- {name: safe, levels: [{frequency: 1, power: 50}], faults: {transient_rate: 1e-6}}";

TEST(reas_follows_its_weights) {
    fixture f = fixture_from("tasks: [{name: a, work: 8}]", THREE_WAYS);
    SAME(result_of(&f, "reas", MS_KEYS("time_weight", "100")).value[MOSCHED_ENERGY], 200);
    SAME(result_of(&f, "reas", MS_KEYS("energy_weight", "100")).value[MOSCHED_ENERGY], 8);
    SAME(result_of(&f, "reas", MS_KEYS("reliability_weight", "100")).value[MOSCHED_ENERGY], 400);
    fixture_free(&f);
}

/* Of a chain's ten ways to split three tasks over three nodes, three use both slow nodes, and lose
 * to the quick one. */
TEST(moheft_finds_a_whole_small_front_and_heeds_a_limit) {
    fixture f =
        fixture_from("{tasks: [{name: a, work: 8}, {name: b, work: 8}, {name: c, work: 8}], "
                     "edges: [{from: a, to: b}, {from: b, to: c}]}",
                     THREE_WAYS);
    mosched_front *front = solve(f.problem, "moheft", NULL, 1, 1);
    assert_int_equal(mosched_front_count(front), 7);
    mosched_front_free(front);
    OK(mosched_problem_set_limit(f.problem, MOSCHED_ENERGY, 30, &error));
    NEAR(result_of(&f, "moheft", MS_KEYS("points", "1")).value[MOSCHED_ENERGY], 24, 1e-12);
    fixture_free(&f);
}

TEST(moheft_meets_a_deadline_that_heft_meets) {
    for (uint64_t seed = 0; seed < 40; seed++) {
        mosched_random random = mosched_random_derived(seed, 0, 0);
        world *w = world_random(&random, 60);
        fixture f = world_fixture(w);
        const double heft = result_of(&f, "heft", NULL).value[MOSCHED_MAKESPAN];
        OK(mosched_problem_set_limit(f.problem, MOSCHED_MAKESPAN, heft, &error));
        assert_true(result_of(&f, "moheft", MS_KEYS("points", "3")).value[MOSCHED_MAKESPAN] <=
                    heft);
        fixture_free(&f);
        free(w);
    }
}

TEST(weighted_reaches_each_objectives_own_best) {
    fixture f = fixture_from("tasks: [{name: a, work: 8}]", THREE_WAYS);
    mosched_front *front = solve(f.problem, "weighted", NULL, 1, 2);
    assert_int_equal(mosched_front_count(front), 3);
    assert_int_equal(mosched_front_evaluations(front), 1000);
    mosched_front_free(front);
    fixture_free(&f);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cpop_and_peft_give_their_papers_makespans),
        cmocka_unit_test(mslecc_gives_its_papers_schedule),
        cmocka_unit_test(calibrating_keeps_a_limit_that_the_estimates_would_miss),
        cmocka_unit_test(reas_follows_its_weights),
        cmocka_unit_test(moheft_finds_a_whole_small_front_and_heeds_a_limit),
        cmocka_unit_test(moheft_meets_a_deadline_that_heft_meets),
        cmocka_unit_test(weighted_reaches_each_objectives_own_best),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
