/* A scheduler or a policy that breaks a rule fails its run, with a message that says how. */
#include "tests/support/site.h"

typedef void (*decision)(mosched_batch *batch, void *state);

#define DECISION(name)                                                                             \
    static void name(mosched_batch *batch __attribute__((unused)),                                 \
                     void *state __attribute__((unused)))

DECISION(start_all) {
    const mosched_waiting_job *queue = NULL;
    for (size_t i = 0; i < mosched_batch_queue(batch, &queue); i++) {
        mosched_batch_start(batch, queue[i].job);
    }
}

DECISION(start_twice) {
    mosched_batch_start(batch, 0);
    mosched_batch_start(batch, 0);
}

DECISION(start_early) {
    mosched_batch_start(batch, 1);
}

DECISION(do_nothing) {
}

DECISION(remind_now) {
    mosched_batch_remind(batch, mosched_batch_now(batch));
}

DECISION(dither) {
    mosched_batch_remind(batch, mosched_batch_now(batch) + 1);
}

DECISION(sleep_first) {
    mosched_batch_sleep(batch, 0);
}

DECISION(sleep_third) {
    mosched_batch_sleep(batch, 2);
}

DECISION(sleep_none) {
    mosched_batch_sleep(batch, MOSCHED_NO_NODE);
}

DECISION(wake_second) {
    mosched_batch_wake(batch, 1);
}

DECISION(ask_earliest) {
    const mosched_waiting_job *queue = NULL;
    if (mosched_batch_queue(batch, &queue)) {
        mosched_batch_earliest(batch, queue->job);
    }
}

DECISION(compare) {
    mosched_batch_compare(batch, MOSCHED_MEAN_WAIT);
}

DECISION(peek) {
    const bool ended = mosched_batch_now(batch) >= 100;
    assert_int_equal(isnan(mosched_batch_job(batch, 0, MOSCHED_JOB_RUNTIME)) != 0, !ended);
    assert_int_equal(isnan(mosched_batch_job(batch, 1, MOSCHED_JOB_WIDTH)) != 0,
                     mosched_batch_now(batch) < 5);
    SAME(mosched_batch_job(batch, 0, MOSCHED_JOB_ESTIMATE), 200);
}

static mosched_status run(decision scheduling, decision powering) {
    static const stated_job jobs[] = {{0, 100, 200, 1}, {5, 100, 200, 3}};
    const mosched_scheduler scheduler = {
        .descriptor = {MOSCHED_SCHEDULER("mine", MOSCHED_FEATURE_BATCH), .summary = ""},
        .batch = {.decide = scheduling}};
    const mosched_power_policy policy = {
        .descriptor = {MOSCHED_POWER_POLICY("nap", 0), .summary = ""},
        .calls = {.decide = powering ? powering : do_nothing}};
    site s =
        site_from("node_types: [{name: a, count: 2, sleep: {power: 0}}, {name: b}]", jobs, 2, NULL);
    mosched_options *options = batch_options(
        scheduling ? &scheduler.descriptor : builtin(MOSCHED_KIND_SCHEDULER, "easy"), NULL);
    mosched_options *power = NULL;
    mosched_replay *replay = NULL;
    OK(mosched_options_create(&policy.descriptor, &power, &error));
    OK(mosched_options_set_policy(options, "power", power, &error));
    const mosched_status status = mosched_simulate(s.problem, options, NULL, NULL, &replay, &error);
    assert_int_equal(replay != NULL, status == MOSCHED_OK);
    mosched_replay_free(replay);
    mosched_options_free(power);
    mosched_options_free(options);
    site_free(&s);
    return status;
}

TEST(a_broken_rule_fails_the_run) {
    static const struct {
        decision scheduling, powering;
        const char *message;
    } cases[] = {
        {start_all, NULL,
         "at 5 s, mine started job '1', of 3 cores, which does not fit; 2 are free"},
        {start_twice, NULL,
         "mine called mosched_batch_start for job number 0, which is not waiting"},
        {start_early, NULL, "for job number 1, which is not waiting"},
        {do_nothing, NULL, "at 5 s, mine left job '0' waiting on an empty machine"},
        {remind_now, NULL, "mine asked for a reminder at 0 s, which is not after now"},
        {dither, NULL, "times while no job came, started or ended"},
        {sleep_first, NULL, "mine called mosched_batch_sleep, which is for a power policy"},
        {NULL, sleep_first, "nap called mosched_batch_sleep for node 'a-0', which is not idle"},
        {NULL, sleep_third, "for node 'b-0', which is not of a type that it manages"},
        {NULL, sleep_none, "which does not exist"},
        {NULL, wake_second, "for node 'a-1', which is not asleep"},
        {NULL, ask_earliest, "nap called mosched_batch_earliest, which is for a scheduler"},
        {NULL, compare, "needs MOSCHED_FEATURE_STEERING"},
    };
    for (size_t i = 0; i < MS_COUNT(cases); i++) {
        FAILS(run(cases[i].scheduling, cases[i].powering), MOSCHED_FAILED, cases[i].message);
    }
}

TEST(the_future_is_hidden) {
    OK(run(NULL, peek));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_broken_rule_fails_the_run),
        cmocka_unit_test(the_future_is_hidden),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
