/* What the runner does with a scheduler that breaks the rules. */
#include "tests/support/fixture.h"

static mosched_status propose_nothing(mosched_run *run, mosched_error *failure) {
    (void)failure;
    assert_ptr_equal(mosched_run_context(run), &error);
    return MOSCHED_OK;
}

static mosched_status propose_twice(mosched_run *run, mosched_error *failure) {
    return mosched_run_propose_plan(run, (mosched_step[]){{0, 0, 0}, {0, 0, 0}}, failure);
}

static mosched_status spend_forever(mosched_run *run, mosched_error *failure) {
    while (mosched_effort_left(mosched_run_effort(run))) {
        mosched_effort_spend(mosched_run_effort(run), 1);
    }
    return mosched_run_propose_plan(run, (mosched_step[]){{0, 0, 0}, {1, 0, 0}}, failure);
}

static bool until_halfway(void *context, double share) {
    *(double *)context = share;
    return share < 0.5;
}

static mosched_status try_scheduler(mosched_status (*schedule)(mosched_run *, mosched_error *),
                                    uint32_t features, mosched_progress progress) {
    const mosched_scheduler scheduler = {
        {MOSCHED_DESCRIBES(mosched_scheduler, MOSCHED_KIND_SCHEDULER), .features = features,
         .name = "mine", .summary = ""},
        schedule,
        .context = &error};
    const mosched_settings settings = {sizeof settings, 1, 1, progress};
    fixture f =
        fixture_from("tasks: [{name: a, work: 1}, {name: b, work: 1}]", "node_types: [{name: p}]");
    mosched_options *options = NULL;
    mosched_front *front = NULL;
    OK(mosched_options_create(&scheduler.descriptor, &options, &error));
    const mosched_status status = mosched_solve(f.problem, options, &settings, &front, &error);
    assert_int_equal(front == NULL, status != MOSCHED_OK);
    mosched_front_free(front);
    assert_int_equal(
        mosched_solve(f.problem, options, &(mosched_settings){.threads = 1}, &front, NULL),
        MOSCHED_BAD_INPUT);
    mosched_options_free(options);
    fixture_free(&f);
    return status;
}

TEST(the_runner_trusts_no_scheduler) {
    const mosched_progress silent = {NULL, NULL};
    double last_share = 0;
    FAILS(try_scheduler(propose_nothing, MOSCHED_FEATURE_GRAPHS, silent), MOSCHED_FAILED,
          "mine proposed no schedule");
    FAILS(try_scheduler(propose_twice, MOSCHED_FEATURE_GRAPHS, silent), MOSCHED_INVALID_SCHEDULE,
          "task 'a' is scheduled twice");
    REFUSED(try_scheduler(spend_forever, 0, silent), "mine does not support");
    OK(try_scheduler(spend_forever, MOSCHED_FEATURE_GRAPHS, silent));
    FAILS(try_scheduler(spend_forever, MOSCHED_FEATURE_GRAPHS,
                        (mosched_progress){until_halfway, &last_share}),
          MOSCHED_CANCELLED, "cancelled");
    SAME(last_share, 0.5);
}

typedef struct misdeed {
    mosched_placement placement; /* of the second task */
    const char *message;
} misdeed;

static mosched_placement misplace(mosched_builder *builder, size_t task, void *context) {
    return task == 0 ? mosched_builder_try(builder, task, 0, 0, MOSCHED_APPEND)
                     : ((const misdeed *)context)->placement;
}

static mosched_status list_and_ignore_errors(mosched_run *run, mosched_error *failure) {
    (void)failure;
    (void)mosched_run_list(run, NULL, misplace, mosched_run_context(run), NULL);
    return mosched_run_list(run, NULL, NULL, NULL, NULL);
}

TEST(a_bad_placement_fails_the_run_with_its_task_and_rule) {
    misdeed misdeeds[] = {
        {{{1, 0, 0}, 0.5, 1.5}, "task 'b' starts at 0.5, before its input from 'a' arrives at 1"},
        {{{0, 0, 0}, 1, 2}, "task 'a' is scheduled twice"},
        {{{7, 0, 0}, 1, 2}, "no task number 7"},
        {{{1, 9, 0}, 1, 2}, "task 'b' is on node number 9 at level 0, which does not exist"},
        {{{1, 0, 3}, 1, 2}, "at level 3"},
        {{{1, 1, 0}, 1, INFINITY}, "task 'b' cannot run on q-0"},
        {{{0}, INFINITY, INFINITY}, "no placement was chosen for task 'b'"},
        {{{1, 0, 0}, NAN, NAN}, "task 'b' cannot start at"},
        {{{1, 0, 0}, 2, 1}, "task 'b' cannot start at 2 and finish at 1"},
    };
    fixture f = fixture_from(
        "{tasks: [{name: a, work: 1}, {name: b, times: {p: 1}}], edges: [{from: a, to: b}]}",
        "node_types: [{name: p}, {name: q}]");
    for (size_t i = 0; i < MS_COUNT(misdeeds); i++) {
        const mosched_scheduler scheduler = {
            {MOSCHED_SCHEDULER("mine", MOSCHED_FEATURE_GRAPHS), .summary = ""},
            .schedule = list_and_ignore_errors,
            .context = &misdeeds[i]};
        mosched_options *options = NULL;
        mosched_front *front = NULL;
        OK(mosched_options_create(&scheduler.descriptor, &options, &error));
        FAILS(mosched_solve(f.problem, options, NULL, &front, &error), MOSCHED_INVALID_SCHEDULE,
              misdeeds[i].message);
        mosched_options_free(options);
    }
    fixture_free(&f);
}

static mosched_status pretend_to_cancel(mosched_run *run, mosched_error *failure) {
    (void)run;
    return mosched_fail(failure, MOSCHED_CANCELLED, "enough");
}

static mosched_status want_too_much(mosched_run *run, mosched_error *failure) {
    assert_null(mosched_run_alloc(run, SIZE_MAX, 2));
    return mosched_run_list(run, NULL, NULL, NULL, failure);
}

static mosched_status rank_by_nothing(mosched_run *run, mosched_error *failure) {
    return mosched_run_list(run, (const double[]){1, NAN}, NULL, NULL, failure);
}

TEST(a_scheduler_fails_only_its_own_run) {
    const mosched_progress silent = {NULL, NULL};
    FAILS(try_scheduler(pretend_to_cancel, MOSCHED_FEATURE_GRAPHS, silent), MOSCHED_FAILED,
          "enough");
    FAILS(try_scheduler(want_too_much, MOSCHED_FEATURE_GRAPHS, silent), MOSCHED_NO_MEMORY,
          "out of memory");
    FAILS(try_scheduler(rank_by_nothing, MOSCHED_FEATURE_GRAPHS, silent), MOSCHED_FAILED,
          "the priority of task 'b' is not a number");
}

TEST(a_descriptors_slips_are_named) {
    static const struct {
        mosched_option option;
        const char *message;
    } slips[] = {
        {{.name = "label", .summary = ""}, "'label' of mine has a name that is taken"},
        {{.name = "points", .summary = ""}, "'points' of mine has a name that is taken"},
        {{.name = "reclaim_slack", .summary = ""}, "a name that is taken"},
        {{.name = "a.b", .summary = ""}, "needs a name of letters"},
        {{.name = "x"}, "has no summary"},
        {{"x", "", .type = MOSCHED_OPTION_CHOICES}, "has no choices"},
        {{"x", "", .type = (mosched_option_type)99}, "a type that this version does not know"},
        {{"x", "", MOSCHED_OPTION_REAL, .low = 2, .high = 1}, "`high` below its `low`"},
        {{"x", "", MOSCHED_OPTION_INTEGER, .preset = "1.5"}, "mine: x"},
    };
    for (size_t i = 0; i < MS_COUNT(slips); i++) {
        const mosched_scheduler mine = {
            {MOSCHED_SCHEDULER("mine", MOSCHED_FEATURE_GRAPHS | MOSCHED_FEATURE_SEARCH),
             .summary = "", .options = &slips[i].option, .option_count = 1},
            .schedule = propose_nothing};
        mosched_options *options = NULL;
        REFUSED(mosched_options_create(&mine.descriptor, &options, &error), slips[i].message);
    }
}

TEST(a_registry_refuses_a_second_name_and_another_abi) {
    mosched_scheduler mine = {{MOSCHED_DESCRIBES(mosched_scheduler, MOSCHED_KIND_SCHEDULER),
                               .name = "heft", .summary = ""},
                              .schedule = propose_nothing};
    mosched_registry *registry = NULL;
    OK(mosched_registry_create(&registry, &error));
    OK(mosched_register_builtins(registry, &error));
    REFUSED(mosched_registry_add(registry, &mine.descriptor, &error),
            "already a scheduler named 'heft'");
    mine.descriptor.abi_version = 99;
    REFUSED(mosched_registry_add(registry, &mine.descriptor, &error), "ABI version 99");
    mosched_options *options = NULL;
    REFUSED(mosched_options_create(&mine.descriptor, &options, &error), "ABI version 99");
    mosched_registry_free(registry);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_runner_trusts_no_scheduler),
        cmocka_unit_test(a_bad_placement_fails_the_run_with_its_task_and_rule),
        cmocka_unit_test(a_scheduler_fails_only_its_own_run),
        cmocka_unit_test(a_descriptors_slips_are_named),
        cmocka_unit_test(a_registry_refuses_a_second_name_and_another_abi),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
