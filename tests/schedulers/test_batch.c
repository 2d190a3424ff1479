/* Small simulations that are worked out by hand. */
#include "core/model/log.h"
#include "tests/support/replays.h"

#define TEN PLAIN_NODES(10)

/* Job 3 takes the spare cores under EASY, and so delays job 2. Job 4 ends at the reservation. */
TEST(the_three_schedulers_differ_in_who_may_pass) {
    site s = site_from(TEN,
                       JOBS({0, 100, 100, 6}, {1, 100, 100, 8}, {2, 100, 100, 9}, {3, 250, 250, 2},
                            {4, 96, 96, 2}),
                       NULL);
    check_starts(&s, "fcfs", NULL, EACH(0, 100, 200, 300, 300));
    check_starts(&s, "easy", NULL, EACH(0, 100, 253, 3, 4));
    check_starts(&s, "conservative", NULL, EACH(0, 100, 200, 300, 4));
    mosched_replay *r = replay_of(&s, "easy", NULL);
    NEAR(metric_of(r, MOSCHED_MEAN_WAIT), (99 + 251) / 5.0, 1e-15);
    SAME(metric_of(r, MOSCHED_P95_WAIT), 251);
    SAME(metric_of(r, MOSCHED_MAKESPAN), 353);
    NEAR(metric_of(r, MOSCHED_MEAN_BOUNDED_SLOWDOWN), (3 + 1.99 + 3.51) / 5, 1e-15);
    NEAR(metric_of(r, MOSCHED_UTILIZATION), (2300 + 500 + 192) / 3530.0, 1e-15);
    mosched_replay_free(r);
    site_free(&s);
}

static void name_partition(mosched_log *log) {
    for (size_t job = 0; job < mosched_log_job_count(log); job++) {
        OK(mosched_log_set_label(log, job, MOSCHED_JOB_PARTITION, "all", &error));
    }
}

/* Job 1 is reserved 9 cores at 100. Job 2 would hold 2 until 252, and only 1 is spare. Job 3 takes
 * that one. */
TEST(a_reservation_holds_where_the_only_type_lists_the_partition) {
    site s = site_from("node_types: [{name: n, count: 10, partitions: [all]}]",
                       JOBS({0, 100, 100, 6}, {1, 100, 100, 9}, {2, 250, 250, 2}, {3, 250, 250, 1}),
                       name_partition);
    check_starts(&s, "easy", NULL, EACH(0, 100, 200, 3));
    check_starts(&s, "easy", MS_KEYS("backfill_order", "shortest"), EACH(0, 100, 200, 3));
    check_starts(&s, "easy", MS_KEYS("series", "1 h"), EACH(0, 100, 200, 3));
    site_free(&s);
}

TEST(the_percentile_is_the_nearest_rank) {
    stated_job jobs[101];
    for (size_t i = 0; i < MS_COUNT(jobs); i++) {
        jobs[i] = (stated_job){0, 1, 1, 10};
    }
    for (size_t count = 1; count <= MS_COUNT(jobs); count++) {
        site s = site_from(TEN, jobs, count, NULL);
        mosched_replay *r = replay_of(&s, "fcfs", NULL);
        SAME(metric_of(r, MOSCHED_P95_WAIT), ceil((double)count * 95 / 100) - 1);
        SAME(metric_of(r, MOSCHED_MAX_WAIT), (double)count - 1);
        mosched_replay_free(r);
        site_free(&s);
    }
}

/* Jobs 0 and 1 end early, at once. A pass between their ends lets job 3 in. */
TEST(the_tie_rules_differ) {
    site s = site_from(TEN, JOBS({0, 10, 100, 5}, {0, 10, 100, 5}, {1, 50, 50, 10}, {2, 20, 20, 5}),
                       NULL);
    check_starts(&s, "easy", NULL, EACH(0, 0, 10, 60));
    check_starts(&s, "easy", MS_KEYS("ties", "pyss"), EACH(0, 0, 30, 10));
    site_free(&s);
}

TEST(the_orders_choose_who_is_first) {
    site s = site_from(
        TEN, JOBS({0, 10, 10, 4}, {0, 100, 100, 6}, {1, 9, 9, 10}, {2, 60, 60, 3}, {3, 50, 50, 4}),
        NULL);
    check_starts(&s, "easy", NULL, EACH(0, 0, 100, 10, 109));
    check_starts(&s, "easy", MS_KEYS("backfill_order", "shortest"), EACH(0, 0, 100, 109, 10));
    check_starts(&s, "fcfs", MS_KEYS("queue_order", "smallest"), EACH(0, 0, 120, 10, 70));
    check_starts(&s, "fcfs", MS_KEYS("queue_order", "latest"), EACH(0, 0, 120, 60, 10));
    site_free(&s);
}

static void keep_overruns(mosched_log *log) {
    log->keeps_overruns = true;
}

TEST(a_job_is_cut_at_its_estimate_unless_it_may_run_on) {
    for (int keeps = 0; keeps < 2; keeps++) {
        site s = site_from(TEN, JOBS({0, 100, 30, 10}, {1, 5, 5, 1}), keeps ? keep_overruns : NULL);
        check_starts(&s, "conservative", NULL, EACH(0, keeps ? 100 : 30));
        site_free(&s);
    }
}

#define BATSIM(count)                                                                              \
    "node_types: [{name: n, count: " #count                                                        \
    ", idle_power: 95, levels: [{frequency: 1, power: 190.74}], "                                  \
    "sleep: {power: 9.75, enter_time: 6.1, enter_power: 101, wake_time: 151.52, wake_power: "      \
    "125.17}, "                                                                                    \
    "faults: {per_cycle: 0.001}}]"
#define TIMEOUT(seconds) "power", "idle-timeout", ".timeout", #seconds

/* The node idles from 100 to 160, and is asleep from 166.1. */
TEST(energy_has_its_closed_form_across_sleep_and_in_mid_transition) {
    static const struct {
        double submit, idle, asleep, start, cycles;
    } cases[] = {{160, 60, 0, 160, 0}, {163, 60, 0, 317.62, 1}, {1000, 60, 833.9, 1151.52, 1}};
    for (size_t i = 0; i < MS_COUNT(cases); i++) {
        site s = site_from(BATSIM(1), JOBS({0, 100, 100, 1}, {cases[i].submit, 50, 50, 1}), NULL);
        mosched_replay *r = replay_of(&s, "easy", MS_KEYS(TIMEOUT(60)));
        NEAR(mosched_replay_start(r, 1), cases[i].start, 1e-12);
        NEAR(metric_of(r, MOSCHED_ENERGY),
             150 * 190.74 + cases[i].idle * 95 + cases[i].asleep * 9.75 +
                 cases[i].cycles * (6.1 * 101 + 151.52 * 125.17),
             1e-12);
        NEAR(metric_of(r, MOSCHED_HAZARD), cases[i].cycles / 1000, 1e-12);
        mosched_replay_free(r);
        site_free(&s);
    }
}

/* Job 2 would end before the reservation, at 1,200, but not once its node has woken. */
TEST(backfilling_counts_the_time_to_wake) {
    site s =
        site_from(BATSIM(2), JOBS({0, 1200, 1200, 1}, {900, 10, 10, 2}, {1000, 100, 100, 1}), NULL);
    check_starts(&s, "easy", NULL, EACH(0, 1200, 1000));
    check_starts(&s, "easy", MS_KEYS(TIMEOUT(60)), EACH(0, 1351.52, 1361.52));
    check_starts(&s, "easy", MS_KEYS(TIMEOUT(60), ".spare", "1"), EACH(0, 1200, 1000));
    site_free(&s);
}

#define GENERATIONS                                                                                \
    "node_types:\n- {name: old, count: 2, cores: 4, speed: 0.5, partitions: [short, any], hosts: " \
    "'a*'}\n"                                                                                      \
    "- {name: new, count: 1, cores: 8, speed: 2, partitions: [big, any], hosts: 'b*'}"

static void tie_jobs(mosched_log *log) {
    static const char *const partitions[] = {"short", "any", "any", "big"};
    for (size_t job = 0; job < 4; job++) {
        OK(mosched_log_set_label(log, job, MOSCHED_JOB_PARTITION, partitions[job], &error));
    }
    OK(mosched_log_set(log, 0, MOSCHED_JOB_WHOLE_NODES, 1, &error));
    OK(mosched_log_set_label(log, 1, MOSCHED_JOB_HOST, "a7", &error));
    OK(mosched_log_set_label(log, 2, MOSCHED_JOB_HOST, "b1", &error));
}

/* Job 0 stays where it ran. Job 1 moves to the fast type, job 2 spans both, and job 3 is too wide.
 */
TEST(a_runtime_is_that_of_the_type_it_ran_on) {
    site s = site_from(GENERATIONS,
                       JOBS({0, 100, 100, 1}, {0, 100, 100, 6}, {0, 100, 100, 6}, {0, 5, 5, 9}),
                       tie_jobs);
    mosched_replay *r = replay_of(&s, "fcfs", NULL);
    assert_int_equal(mosched_replay_job_count(r), 3);
    SAME(mosched_replay_finish(r, 0), 100);
    SAME(mosched_replay_finish(r, 1), 25);
    SAME(mosched_replay_finish(r, 2), 400);
    NEAR(metric_of(r, MOSCHED_UTILIZATION), (400 + 150 + 2400) / 6400.0, 1e-15);
    mosched_replay_free(r);
    site_free(&s);
}

static size_t node_of(const site *s, const char *placement, size_t job) {
    mosched_replay *r = replay_of(s, "fcfs", MS_KEYS("placement", placement));
    const mosched_block *blocks = NULL;
    assert_int_equal(mosched_replay_blocks(r, job, &blocks), 1);
    const size_t node = blocks->first_node;
    mosched_replay_free(r);
    return node;
}

TEST(consolidate_fills_a_node_and_coolest_spreads_the_heat) {
    site s = site_from(
        "node_types: [{name: n, count: 3, cores: 4, levels: [{frequency: 1, power: 100}], "
        "thermal: {resistance: 0.3, heat_capacity: 500}}]",
        JOBS({0, 900, 900, 2}, {10, 900, 900, 3}, {20, 900, 900, 1}, {950, 9, 9, 1}), NULL);
    assert_int_equal(node_of(&s, "consolidate", 2), 1);
    assert_int_equal(node_of(&s, "coolest", 2), 2);
    assert_int_equal(node_of(&s, "consolidate", 3), 0);
    assert_int_equal(node_of(&s, "coolest", 3), 2);
    site_free(&s);
}

/* Per unit of work and above idling, the slow level takes 60 J and the fast one 100. */
#define TWO_LEVELS                                                                                 \
    "node_types: [{name: n, count: 2, price: 3600, idle_power: 50, sleep: {power: 0}, "            \
    "levels: [{frequency: 1, power: 80}, {frequency: 2, power: 150}]}]"

static double finish_of(const site *s, size_t job, const char *const *settings) {
    mosched_replay *r = replay_of(s, "easy", settings);
    const double finish = mosched_replay_finish(r, job);
    mosched_replay_free(r);
    return finish;
}

TEST(a_dvfs_policy_chooses_the_level) {
    site s = site_from(TWO_LEVELS, JOBS({0, 100, 100, 2}, {1, 100, 100, 2}), NULL);
    SAME(finish_of(&s, 1, MS_KEYS("dvfs", "fixed", ".pace", "0.5")), 400);
    SAME(finish_of(&s, 1, MS_KEYS("dvfs", "fixed", ".pace", "0.6")), 200);
    SAME(finish_of(&s, 1, MS_KEYS("dvfs", "efficient")), 400);
    SAME(finish_of(&s, 1, MS_KEYS("dvfs", "efficient", TIMEOUT(0))), 200); /* 160 J against 150 */
    SAME(finish_of(&s, 1, MS_KEYS("dvfs", "relaxed", ".max_slowdown", "2")), 300);
    site_free(&s);
}

TEST(a_cap_or_a_budget_makes_a_job_wait_or_slow_down) {
    site s = site_from(TWO_LEVELS, JOBS({0, 100, 100, 1}, {0, 100, 100, 1}), NULL);
    check_starts(&s, "easy", MS_KEYS("power_cap", "300 W"), EACH(0, 0));
    check_starts(&s, "easy", MS_KEYS("power_cap", "0.25 kW"), EACH(0, 100));
    SAME(finish_of(&s, 1, MS_KEYS("power_cap", "250", "throttle", "true")), 200);
    check_starts(&s, "easy", MS_KEYS("power_cap", "120"), EACH(0, 100)); /* each runs alone */
    check_starts(&s, "easy", MS_KEYS("period", "1000", "period_energy", "120 kJ"), EACH(0, 0));
    check_starts(&s, "easy", MS_KEYS("period", "1000", "period_energy", "119 kJ"), EACH(0, 1000));
    check_starts(&s, "conservative", MS_KEYS("period", "500", "period_budget", "150"),
                 EACH(0, 500));
    site_free(&s);
}

/* Job 0 runs on until 150, past job 1's slot. Job 2's came after that, and stays there. */
TEST(conservative_keeps_the_order_of_slots_that_are_missed) {
    site s =
        site_from(TEN, JOBS({0, 150, 100, 10}, {1, 50, 50, 10}, {2, 500, 500, 10}), keep_overruns);
    check_starts(&s, "conservative", NULL, EACH(0, 150, 200));
    site_free(&s);
}

/* Job 1 breaks the cap even alone, so it waits an hour on the empty machine while others come. */
TEST(conservative_does_not_starve_a_job_that_a_cap_holds_back) {
    stated_job jobs[60] = {{0, 100, 100, 1}, {1, 100, 100, 2}};
    for (size_t i = 2; i < MS_COUNT(jobs); i++) {
        jobs[i] = (stated_job){200 * (double)i, 150, 150, 1};
    }
    site s = site_from(TWO_LEVELS, jobs, MS_COUNT(jobs), NULL);
    mosched_replay *r = replay_of(&s, "conservative", MS_KEYS("power_cap", "250", TIMEOUT(60)));
    SAME(mosched_replay_start(r, 1), 3700);
    mosched_replay_free(r);
    site_free(&s);
}

static void record_waits(mosched_log *log) {
    OK(mosched_log_set(log, 0, MOSCHED_JOB_WAIT, 7, &error));
    OK(mosched_log_set(log, 1, MOSCHED_JOB_WAIT, 20, &error));
}

TEST(recorded_starts_hold_even_where_they_overbook) {
    site s = site_from(TEN, JOBS({0, 100, 100, 8}, {0, 100, 100, 5}, {3, 1, 1, 1}), record_waits);
    check_starts(&s, "recorded", MS_KEYS("ties", "pyss"), EACH(7, 20, 3));
    mosched_replay *r = replay_of(&s, "recorded", NULL);
    NEAR(metric_of(r, MOSCHED_UTILIZATION), (800 + 200 + 1) / 1200.0, 1e-15);
    mosched_replay_free(r);
    site_free(&s);
}

static void record_back_to_back(mosched_log *log) {
    for (size_t job = 0; job < 3; job++) {
        OK(mosched_log_set(log, job, MOSCHED_JOB_WAIT, 0, &error));
    }
}

/* Job 1 must wake the node, so it still runs at job 2's recorded start. */
TEST(recorded_jobs_wait_for_those_that_a_policy_made_late) {
    site s = site_from(BATSIM(1), JOBS({0, 100, 100, 1}, {1000, 50, 50, 1}, {1050, 50, 50, 1}),
                       record_back_to_back);
    check_starts(&s, "recorded", MS_KEYS(TIMEOUT(60)), EACH(0, 1151.52, 1201.52));
    mosched_replay *r = replay_of(&s, "recorded", MS_KEYS(TIMEOUT(60)));
    NEAR(metric_of(r, MOSCHED_BUSY_ENERGY), 200 * 190.74, 1e-12);
    mosched_replay_free(r);
    site_free(&s);
}

static void record_old_hosts(mosched_log *log) {
    record_back_to_back(log);
    for (size_t job = 0; job < 3; job++) {
        OK(mosched_log_set_label(log, job, MOSCHED_JOB_HOST, "a7", &error));
    }
}

/* The old type has no room for the last job. */
TEST(a_recorded_job_stays_on_the_type_it_ran_on) {
    site s = site_from(GENERATIONS, JOBS({0, 100, 100, 4}, {0, 100, 100, 4}, {0, 100, 100, 4}),
                       record_old_hosts);
    for (int anywhere = 0; anywhere < 2; anywhere++) {
        mosched_replay *r =
            replay_of(&s, "recorded", MS_KEYS("anywhere", anywhere ? "true" : "false"));
        SAME(mosched_replay_finish(r, 0), anywhere ? 25 : 100);
        SAME(mosched_replay_finish(r, 2), anywhere ? 100 : 25);
        mosched_replay_free(r);
    }
    site_free(&s);
}

TEST(a_series_has_the_means_of_each_interval) {
    site s = site_from(TWO_LEVELS, JOBS({10, 150, 150, 1}, {60, 100, 100, 2}), NULL);
    mosched_replay *r = replay_of(&s, "easy", MS_KEYS("series", "100", TIMEOUT(25)));
    const ms_sample wanted[] = {
        {10, 162.5, 0.5, 1, 1.25, 60}, {110, 225, 0.5, 1.5, 1.5, 60}, {210, 300, 0, 2, 2, 60}};
    assert_int_equal(r->samples.count, 3);
    assert_memory_equal(r->samples.items, wanted, sizeof wanted);
    mosched_replay_free(r);
    site_free(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_three_schedulers_differ_in_who_may_pass),
        cmocka_unit_test(a_reservation_holds_where_the_only_type_lists_the_partition),
        cmocka_unit_test(the_percentile_is_the_nearest_rank),
        cmocka_unit_test(the_tie_rules_differ),
        cmocka_unit_test(the_orders_choose_who_is_first),
        cmocka_unit_test(a_job_is_cut_at_its_estimate_unless_it_may_run_on),
        cmocka_unit_test(energy_has_its_closed_form_across_sleep_and_in_mid_transition),
        cmocka_unit_test(backfilling_counts_the_time_to_wake),
        cmocka_unit_test(a_runtime_is_that_of_the_type_it_ran_on),
        cmocka_unit_test(consolidate_fills_a_node_and_coolest_spreads_the_heat),
        cmocka_unit_test(a_dvfs_policy_chooses_the_level),
        cmocka_unit_test(a_cap_or_a_budget_makes_a_job_wait_or_slow_down),
        cmocka_unit_test(conservative_keeps_the_order_of_slots_that_are_missed),
        cmocka_unit_test(conservative_does_not_starve_a_job_that_a_cap_holds_back),
        cmocka_unit_test(recorded_starts_hold_even_where_they_overbook),
        cmocka_unit_test(recorded_jobs_wait_for_those_that_a_policy_made_late),
        cmocka_unit_test(a_recorded_job_stays_on_the_type_it_ran_on),
        cmocka_unit_test(a_series_has_the_means_of_each_interval),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
