/* What the schedulers do about problems that are too large for them, or for their time. */
#include <stdio.h>

#include "schedulers/toolkit/listing.h"
#include "tests/support/world.h"

#define TWO_TYPES(count)                                                                           \
    "node_types: [{name: p, count: " #count                                                        \
    ", levels: [1, 2]}, {name: q, speed: 2, count: " #count "}]"

static fixture bag_on(size_t tasks, const char *platform) {
    mosched_graph *graph = NULL;
    OK(mosched_graph_create(&graph, &error));
    for (size_t task = 0; task < tasks; task++) {
        char name[32];
        (void)snprintf(name, sizeof name, "t%zu", task);
        OK(mosched_graph_add_task(graph, name, (double)(1 + task % 7), &error));
    }
    OK(mosched_graph_finish(graph, NULL, &error));
    return fixture_with(graph, platform);
}

static bool cancel(void *context, double share) {
    (void)context;
    (void)share;
    return false;
}

static mosched_status attempt(const fixture *f, const char *name, const char *option,
                              const char *value, mosched_progress progress) {
    mosched_options *options = NULL;
    mosched_front *front = NULL;
    mosched_settings settings = MOSCHED_DEFAULT_SETTINGS;
    settings.progress = progress;
    const mosched_descriptor *descriptor = NULL;
    OK(mosched_registry_find(builtins(), MOSCHED_KIND_SCHEDULER, name, &descriptor, &error));
    OK(mosched_options_create(descriptor, &options, &error));
    if (option) {
        OK(mosched_options_set(options, option, value, &error));
    }
    const mosched_status status = mosched_solve(f->problem, options, &settings, &front, &error);
    mosched_front_free(front);
    mosched_options_free(options);
    return status;
}

static void expect_refusal(const fixture *f, const char *name, const char *option,
                           const char *value, const char *words) {
    assert_int_equal(attempt(f, name, option, value, (mosched_progress){0}), MOSCHED_BAD_INPUT);
    assert_non_null(strstr(error.message, words));
}

/* With shared nodes each of 30,000 offers looks at 1,000 nodes, and many are made anew at each
 * step. */
TEST(too_much_work_is_refused) {
    fixture f = bag_on(30000, "node_types: [{name: p, count: 1000, cores: 2}]");
    expect_refusal(&f, "sufferage", NULL, NULL, "30000 tasks on 1000 nodes would take it roughly");
    expect_refusal(&f, "best-response", NULL, NULL, "set 'seconds' or 'evaluations'");
    fixture_free(&f);
    f = bag_on(50000, TWO_TYPES(1));
    expect_refusal(&f, "moheft", NULL, NULL, "use fusion or fewer 'points'");
    expect_refusal(&f, "moheft", "points", "10000", "GB; give it fewer 'points'");
    /* It gets as far as its first report. */
    assert_int_equal(attempt(&f, "moheft", "patient", "true", (mosched_progress){cancel, NULL}),
                     MOSCHED_CANCELLED);
    fixture_free(&f);
}

/* With billing, 25 passes try 50,000 tasks at 3,000 levels. */
TEST(rationing_is_refused_where_it_must_try_every_level) {
    fixture f = bag_on(50000, "node_types: [{name: p, count: 1000, levels: [1, 2, 3], price: 1, "
                              "billing_period: 60}]");
    OK(mosched_problem_set_limit(f.problem, MOSCHED_COST, 1, &error));
    expect_refusal(&f, "mslbl", NULL, NULL, "use fusion or 'calibrate: false'");
    fixture_free(&f);
}

/* 30,000 tasks of 1 s are due at whole seconds, `together` at a time, on one node. */
static fixture due_in_groups(size_t together) {
    mosched_graph *graph = NULL;
    OK(mosched_graph_create(&graph, &error));
    for (size_t task = 0; task < 30000; task++) {
        char name[32];
        const size_t due = 1 + task / together;
        (void)snprintf(name, sizeof name, "t%zu", task);
        OK(mosched_graph_add_task(graph, name, 1, &error));
        OK(mosched_graph_set(graph, task, MOSCHED_TASK_DUE, (double)due, &error));
    }
    OK(mosched_graph_finish(graph, NULL, &error));
    return fixture_with(graph, "node_types: [{name: p}]");
}

TEST(just_in_time_refuses_only_what_needs_a_large_program) {
    fixture f = due_in_groups(1);
    OK(attempt(&f, "just-in-time", NULL, NULL, (mosched_progress){0}));
    fixture_free(&f);
    f = due_in_groups(2);
    expect_refusal(&f, "just-in-time", NULL, NULL, "set 'seconds' or 'method: heaviest-first'");
    OK(attempt(&f, "just-in-time", "seconds", "0.000001", (mosched_progress){0}));
    fixture_free(&f);
}

/* A negative time has run out, whatever the clock says. */
TEST(a_greedy_schedule_breaks_off_once_the_time_is_gone) {
    fixture f = bag_on(600, TWO_TYPES(2));
    const mosched_step stand_in = {0};
    ms_listing listing;
    OK(ms_listing_init(&listing, f.problem, &error));
    mosched_effort effort = ms_effort_start(1, INFINITY, (mosched_progress){0});
    listing.cutoff = (ms_cutoff){&effort, &stand_in};
    mosched_effort_spend(&effort, 1);
    assert_true(ms_list_sparing(&listing, MOSCHED_ENERGY) != &stand_in);
    effort.seconds = -1;
    assert_true(ms_list_sparing(&listing, MOSCHED_ENERGY) == &stand_in);
    ms_listing_free(&listing);
    fixture_free(&f);
}

/* Of 1,000 s, a check takes 100: there is time for 9 fresh points, and not for 10. */
TEST(time_is_held_back_for_each_fresh_point) {
    mosched_effort effort = ms_effort_start(5, 1000, (mosched_progress){0});
    effort.check_seconds = 100;
    effort.most_fresh = 10;
    effort.fresh = 9;
    assert_int_equal(mosched_effort_left(&effort), 5);
    effort.fresh = 50;
    assert_int_equal(mosched_effort_left(&effort), 0);
    effort.most_fresh = 9;
    assert_int_equal(mosched_effort_left(&effort), 5);
}

/* Wherever the clock stops them, the runner finds their schedules valid. */
TEST(searches_that_break_off_give_valid_schedules) {
    static const char *const searches[] = {"weighted", "fusion",        "nsga2",      "moead",
                                           "aco",      "best-response", "bargaining", "nash-ga"};
    static const char *const times[] = {"0.000001", "0.01", "0.03"};
    fixture f = bag_on(2000, TWO_TYPES(50));
    for (size_t i = 0; i < MS_COUNT(searches) * MS_COUNT(times); i++) {
        OK(attempt(&f, searches[i / MS_COUNT(times)], "seconds", times[i % MS_COUNT(times)],
                   (mosched_progress){0}));
    }
    fixture_free(&f);
}

static mosched_status take_a_minute(mosched_run *run, mosched_error *failure) {
    mosched_run_effort(run)->began -= 60;
    return mosched_run_list(run, NULL, NULL, NULL, failure);
}

TEST(a_slow_first_schedule_is_told_of) {
    static const mosched_scheduler slow = {
        .descriptor = {MOSCHED_SCHEDULER("slow", MOSCHED_FEATURE_GRAPHS | MOSCHED_FEATURE_SEARCH),
                       .summary = "sets its clock back"},
        .schedule = take_a_minute};
    fixture f = bag_on(3, TWO_TYPES(1));
    for (size_t enough = 0; enough <= 1; enough++) {
        mosched_options *options = NULL;
        mosched_front *front = NULL;
        OK(mosched_options_create(&slow.descriptor, &options, &error));
        OK(mosched_options_set(options, "seconds", enough ? "1 h" : "1", &error));
        OK(mosched_solve(f.problem, options, NULL, &front, &error));
        const mosched_notes *notes = mosched_front_notes(front);
        assert_int_equal(mosched_notes_count(notes), !enough);
        assert_true(enough || strstr(mosched_notes_get(notes, 0), "first schedule alone took"));
        mosched_front_free(front);
        mosched_options_free(options);
    }
    fixture_free(&f);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(too_much_work_is_refused),
        cmocka_unit_test(rationing_is_refused_where_it_must_try_every_level),
        cmocka_unit_test(just_in_time_refuses_only_what_needs_a_large_program),
        cmocka_unit_test(a_greedy_schedule_breaks_off_once_the_time_is_gone),
        cmocka_unit_test(time_is_held_back_for_each_fresh_point),
        cmocka_unit_test(searches_that_break_off_give_valid_schedules),
        cmocka_unit_test(a_slow_first_schedule_is_told_of),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
