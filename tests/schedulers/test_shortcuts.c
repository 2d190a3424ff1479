/* Schedulers that avoid trying everything give the schedules of rules that do, on machines with
 * shared nodes, groups, ties and sites. */
#include "core/base/math.h"
#include "core/text/fields.h"
#include "tests/support/world.h"

static world *world_for(uint64_t seed) {
    static const unsigned parts[] = {0, WORLD_CORES, WORLD_GROUPS | WORLD_TIES,
                                     WORLD_CORES | WORLD_GRID | WORLD_TIES};
    mosched_random random = mosched_random_derived(seed, 0, 0);
    world *w = world_random(&random, 60);
    world_add(w, &random, parts[seed % MS_COUNT(parts)]);
    return w;
}

static void expect_same(const fixture *f, const mosched_builder *builder, const char *name,
                        const char *const *options) {
    mosched_front *front = solve(f->problem, name, options, 1, 1);
    const mosched_schedule *schedule = mosched_front_schedule(front, 0);
    for (size_t i = 0; i < mosched_graph_task_count(f->graph); i++) {
        const mosched_step step = mosched_schedule_step(schedule, i);
        const mosched_placement plain = mosched_builder_placement(builder, step.task);
        assert_int_equal(step.node, plain.step.node);
        assert_int_equal(step.level, plain.step.level);
        SAME(mosched_schedule_start(schedule, i), plain.start);
    }
    mosched_front_free(front);
}

static bool goes_before(mosched_placement a, mosched_placement b, const double *levels) {
    if (a.start != b.start) {
        return a.start < b.start;
    }
    return levels[a.step.task] != levels[b.step.task] ? levels[a.step.task] > levels[b.step.task]
                                                      : a.step.task < b.step.task;
}

TEST(etf_is_as_if_it_tried_every_ready_task) {
    for (uint64_t seed = 0; seed < 200; seed++) {
        world *w = world_for(seed);
        fixture f = world_fixture(w);
        double levels[MOST_TASKS];
        mosched_static_levels(f.problem, NULL, levels);
        mosched_builder *builder = NULL;
        OK(mosched_builder_create(f.problem, &builder, &error));
        const size_t *ready = NULL;
        for (size_t count = 0; (count = mosched_builder_ready(builder, &ready));) {
            mosched_placement best = {.start = INFINITY};
            for (size_t i = 0; i < count; i++) {
                const mosched_placement tried =
                    mosched_builder_earliest_start(builder, ready[i], MOSCHED_APPEND);
                best = goes_before(tried, best, levels) ? tried : best;
            }
            mosched_builder_place(builder, best);
        }
        expect_same(&f, builder, "etf", NULL);
        mosched_builder_free(builder);
        fixture_free(&f);
        free(w);
    }
}

static double hazard_of(const mosched_builder *builder, mosched_placement placement,
                        const void *context) {
    (void)context;
    return mosched_builder_marginal(builder, placement, MOSCHED_HAZARD);
}

static mosched_placement place_safest(mosched_builder *builder, size_t task, void *context) {
    return mosched_builder_cheapest(builder, task, MOSCHED_INSERT, MOSCHED_ALL_LEVELS, hazard_of,
                                    context);
}

/* A reliability of 1 leaves no share that a node could keep, so each takes what has the least
 * hazard. */
TEST(esrg_with_link_faults_is_as_if_it_tried_every_node_and_level) {
    for (uint64_t seed = 0; seed < 100; seed++) {
        world *w = world_for(seed);
        w->link_rate = 1e-5;
        for (size_t type = 0; type < w->type_count; type++) {
            w->types[type].transient_rate += 1e-6;
        }
        fixture f = world_fixture(w);
        OK(mosched_problem_set_limit(f.problem, MOSCHED_RELIABILITY, 1, &error));
        double ranks[MOST_TASKS];
        size_t order[MOST_TASKS];
        mosched_upward_ranks(f.problem, ranks);
        OK(mosched_order_by_priority(f.problem, ranks, order, &error));
        mosched_builder *builder = NULL;
        OK(mosched_builder_create(f.problem, &builder, &error));
        mosched_builder_fill(builder, order, place_safest, NULL);
        expect_same(&f, builder, "esrg", MS_KEYS("calibrate", "false"));
        mosched_builder_free(builder);
        fixture_free(&f);
        free(w);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(etf_is_as_if_it_tried_every_ready_task),
        cmocka_unit_test(esrg_with_link_faults_is_as_if_it_tried_every_node_and_level),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
