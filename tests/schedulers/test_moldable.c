/* Speedup models, and the policies that size moldable jobs. */
#include "core/batch/sizes.h"
#include "tests/support/replays.h"

static double width_of(const mosched_replay *r, size_t job) {
    return (double)mosched_replay_width(r, job);
}

static void check_widths(const site *s, const char *scheduler, const char *const *settings,
                         const double *widths, size_t count) {
    mosched_replay *r = replay_of(s, scheduler, settings);
    check_each(r, width_of, widths, count);
    mosched_replay_free(r);
}

/* Downey derives his curves from profiles of parallelism. With a low variance it is 1 and 2A - 1
 * for sigma / 2 of the time each, and else A. With a high one it is 1 for sigma and A + A sigma -
 * sigma for 1. On n cores, a stretch of parallelism p takes max(1, p / n) times as long. */
static double time_by_profile(double a, double sigma, double n) {
    return sigma <= 1
               ? sigma / 2 + (1 - sigma) * fmax(1, a / n) + sigma / 2 * fmax(1, (2 * a - 1) / n)
               : sigma + fmax(1, (a + a * sigma - sigma) / n);
}

TEST(the_curves_are_amdahls_and_downeys) {
    NEAR(ms_speedup(&(ms_speedup_curve){MS_AMDAHL, .parallelism = 10}, 9), 1 / (0.1 + 0.9 / 9),
         1e-15);
    SAME(ms_speedup(&(ms_speedup_curve){MS_AMDAHL, .parallelism = INFINITY}, 9), 9);
    for (size_t quarters = 0; quarters <= 12; quarters++) {
        const ms_speedup_curve curve = {MS_DOWNEY, 12.5, (double)quarters / 4, 0};
        for (size_t cores = 1; cores < 60; cores++) {
            NEAR(ms_speedup(&curve, (double)cores),
                 time_by_profile(12.5, curve.variance, 1) /
                     time_by_profile(12.5, curve.variance, (double)cores),
                 1e-14);
        }
    }
}

static void on_three_nodes(mosched_log *log) {
    OK(mosched_log_set(log, 1, MOSCHED_JOB_NODES, 3, &error));
}

/* The second job has 3 of the 4 cores on each of its nodes. */
TEST(sizes_halve_and_double_as_far_as_the_platform_has_room) {
    site s = site_from("node_types: [{name: n, count: 10, cores: 4}]",
                       JOBS({0, 1, 1, 13}, {0, 1, 1, 8}), on_three_nodes);
    const uint32_t wanted[2][5] = {{4, 7, 13, 26, 40}, {3, 6, 8, 18, 30}};
    for (size_t job = 0; job < 2; job++) {
        uint32_t widths[MS_MOST_SIZES];
        assert_int_equal(ms_job_widths(s.problem, &s.problem->batch.jobs[job], widths), 5);
        assert_memory_equal(widths, wanted[job], sizeof *wanted);
    }
    assert_int_equal(ms_resized(&s.problem->batch.jobs[1], 1, 18).nodes, 6);
    site_free(&s);
}

static void linear_up_to_four(mosched_log *log) {
    log->speedup.parallelism = 4;
    log->speedup.variance = 0;
}

#define EARLIEST_FINISH "moldable", "earliest-finish"

/* Job 0 takes 4 cores, as more are no faster, and ends at 50. Job 1 would end at 10 + 60 on the two
 * that are left, and at 50 + 30 on four. Job 2 ends at 50 + 20 on four, and at 50 + 40 on two. */
TEST(each_job_takes_the_size_that_ends_first) {
    site s = site_from(PLAIN_NODES(6), JOBS({0, 100, 100, 2}, {10, 30, 30, 4}, {20, 40, 40, 2}),
                       linear_up_to_four);
    for (size_t i = 0; i < 3; i++) {
        mosched_replay *r =
            replay_of(&s, MS_KEYS("fcfs", "easy", "conservative")[i], MS_KEYS(EARLIEST_FINISH));
        check_each(r, width_of, EACH(4, 2, 4));
        check_each(r, mosched_replay_finish, EACH(50, 70, 70));
        NEAR(metric_of(r, MOSCHED_MEAN_RESPONSE), (50 + 60 + 50) / 3.0, 1e-15);
        NEAR(metric_of(r, MOSCHED_MEAN_BOUNDED_SLOWDOWN), (1 + 60 / 30.0 + 50 / 40.0) / 3, 1e-15);
        mosched_replay_free(r);
    }
    check_widths(&s, "easy", MS_KEYS(EARLIEST_FINISH, ".share", "0"), EACH(2, 4, 2));
    site_free(&s);
}

/* Job 1 ends at 210 on two cores. On four it ends 100 s after job 0: at 300 by that one's estimate,
 * and in truth at 150. */
TEST(the_choice_goes_by_the_predictor) {
    site s =
        site_from(PLAIN_NODES(6), JOBS({0, 100, 400, 2}, {10, 100, 100, 4}), linear_up_to_four);
    for (size_t i = 0; i < 2; i++) {
        const char *policy = i ? "dga" : "earliest-finish";
        check_widths(&s, "easy", MS_KEYS("moldable", policy), EACH(4, 2));
        check_widths(&s, "easy", MS_KEYS("moldable", policy, "predictor", "oracle"), EACH(4, 4));
    }
    site_free(&s);
}

/* Job 1 has four cores from 50 to 150, and job 2 would end at 150 + 110 on four. On two it ends at
 * 20 + 220 if it may pass job 1, and else at 50 + 220. */
TEST(a_job_counts_on_passing_only_if_the_scheduler_backfills) {
    site s = site_from(PLAIN_NODES(6), JOBS({0, 50, 50, 4}, {10, 100, 100, 4}, {20, 110, 110, 4}),
                       linear_up_to_four);
    check_widths(&s, "easy", MS_KEYS(EARLIEST_FINISH), EACH(4, 4, 2));
    check_widths(&s, "fcfs", MS_KEYS(EARLIEST_FINISH), EACH(4, 4, 4));
    site_free(&s);
}

/* The 200 jobs of four cores cannot shrink. The first 64 are planned, and leave two cores free for
 * 640 s; the others fill the machine from then on. A last job of 700 s must come after those. */
TEST(a_long_queue_counts_by_its_work) {
    stated_job jobs[201];
    for (size_t i = 0; i < 200; i++) {
        jobs[i] = (stated_job){0, 10, 10, 4};
    }
    for (size_t seconds = 600; seconds <= 700; seconds += 100) {
        jobs[200] = (stated_job){0, (double)seconds, (double)seconds, 2};
        site s = site_from(PLAIN_NODES(6), jobs, MS_COUNT(jobs), linear_up_to_four);
        s.log->speedup.shrink = 1;
        mosched_replay *r = replay_of(&s, "easy", MS_KEYS(EARLIEST_FINISH));
        SAME(width_of(r, 200), seconds == 600 ? 2 : 4);
        mosched_replay_free(r);
        site_free(&s);
    }
}

static void half_serial(mosched_log *log) {
    log->speedup.law = MS_AMDAHL;
    log->speedup.parallelism = 2;
}

/* Each takes 120 s on one core, 90 s on two and 75 s on four. For itself, each wants four, and they
 * end at 75 and 150. Side by side, both end at 90. */
TEST(dga_finds_what_is_best_for_all) {
    site s = site_from(PLAIN_NODES(4), JOBS({0, 120, 120, 1}, {0, 120, 120, 1}), half_serial);
    for (size_t i = 0; i < 3; i++) {
        const char *scheduler = MS_KEYS("fcfs", "easy", "conservative")[i];
        mosched_replay *r = replay_of(&s, scheduler, MS_KEYS("moldable", "dga"));
        check_each(r, mosched_replay_finish, EACH(90, 90));
        check_starts(&s, scheduler, MS_KEYS(EARLIEST_FINISH), EACH(0, 75));
        mosched_replay_free(r);
    }
    site_free(&s);
}

/* Each takes 160, 120, 100, 90 or 85 s on 1, 2, 4, 8 or 16 cores. A job on four gains 20 s, and
 * makes two others lose 40 s each. So of the 390,625 choices, two cores for each is the best. */
TEST(the_genetic_search_finds_the_optimum) {
    stated_job jobs[8];
    for (size_t i = 0; i < MS_COUNT(jobs); i++) {
        jobs[i] = (stated_job){0, 100, 100, 4};
    }
    site s = site_from(PLAIN_NODES(16), jobs, MS_COUNT(jobs), half_serial);
    for (size_t seed = 0; seed < 5; seed++) {
        check_widths(
            &s, "easy",
            MS_KEYS("moldable", "dga", ".candidates", "3000", ".seed", ms_exact((double)seed).text),
            EACH(2, 2, 2, 2, 2, 2, 2, 2));
    }
    site_free(&s);
}

/* Alone, job 1 would take four cores. Job 2 has come by the time that they are free, so the two
 * share them, though each has a reservation at its logged size. */
TEST(dga_sizes_a_job_until_it_starts) {
    site s = site_from(PLAIN_NODES(4), JOBS({0, 50, 200, 4}, {10, 120, 120, 1}, {20, 120, 120, 1}),
                       half_serial);
    check_widths(&s, "conservative", MS_KEYS("moldable", "dga"), EACH(4, 2, 2));
    check_starts(&s, "conservative", MS_KEYS("moldable", "dga"), EACH(0, 50, 50));
    site_free(&s);
}

/* On four cores it takes 50 s. It saves 20 s by 22, and is killed at 30. */
TEST(a_killed_job_keeps_its_size_and_its_work) {
    site s = site_from(PLAIN_NODES(4), JOBS({0, 100, 100, 2}), linear_up_to_four);
    mosched_replay *r = replay_of(&s, "easy",
                                  MS_KEYS("moldable", "dga", OUTAGES("n-0,30,1000\n"), "checkpoint",
                                          "periodic", ".interval", "20", ".cost", "2"));
    check_each(r, width_of, EACH(4));
    check_each(r, mosched_replay_finish, EACH(1000 + 2 + 30 + 2));
    mosched_replay_free(r);
    site_free(&s);
}

/* The nodes idle at 40 W in all, and each core adds 20 W. */
TEST(a_job_does_not_grow_past_a_cap_or_a_budget) {
    site s = site_from(
        "node_types: [{name: n, count: 4, idle_power: 10, levels: [{frequency: 1, power: 30}]}]",
        JOBS({0, 100, 100, 1}), linear_up_to_four);
    check_widths(&s, "easy", MS_KEYS(EARLIEST_FINISH, "power_cap", "120"), EACH(4));
    check_widths(&s, "easy", MS_KEYS(EARLIEST_FINISH, "power_cap", "119"), EACH(2));
    check_widths(&s, "easy", MS_KEYS(EARLIEST_FINISH, "period", "10", "period_energy", "900"),
                 EACH(2));
    site_free(&s);
}

TEST(a_share_takes_the_same_jobs_under_each_policy) {
    stated_job jobs[1000];
    size_t resized[2] = {0, 0};
    for (size_t i = 0; i < MS_COUNT(jobs); i++) {
        jobs[i] = (stated_job){100 * (double)i, 50, 50, 1};
    }
    site s = site_from(PLAIN_NODES(4), jobs, MS_COUNT(jobs), NULL);
    mosched_replay *few = replay_of(&s, "easy", MS_KEYS(EARLIEST_FINISH, ".share", "30%"));
    mosched_replay *more = replay_of(&s, "fcfs", MS_KEYS("moldable", "dga", ".share", "60%"));
    for (size_t job = 0; job < MS_COUNT(jobs); job++) {
        resized[0] += width_of(few, job) > 1;
        resized[1] += width_of(more, job) > 1;
        assert_true(width_of(few, job) == 1 ||
                    mosched_replay_finish(few, job) == mosched_replay_finish(more, job));
    }
    assert_in_range(resized[0], 255, 345); /* three standard deviations */
    assert_in_range(resized[1], 555, 645);
    mosched_replay_free(few);
    mosched_replay_free(more);
    site_free(&s);
}

TEST(rigid_jobs_of_the_chosen_sizes_give_the_same_schedule) {
    for (uint64_t seed = 0; seed < 200; seed++) {
        mosched_random random = mosched_random_derived(seed, 0, 0);
        site s = site_random(&random, seed % 8);
        const char *scheduler = ANY_SCHEDULER(&random);
        const char *const *settings =
            MS_KEYS(EARLIEST_FINISH, "power", seed / 8 % 2 ? "idle-timeout" : "always-on",
                    "queue_order", any_of(&random, MS_KEYS("submit", "shortest", "largest")));
        mosched_replay *molded = replay_of(&s, scheduler, settings);
        freeze_arrivals(&s, molded);
        mosched_replay *rigid = replay_of(&s, scheduler, settings + 2);
        check_same_schedule(molded, rigid);
        mosched_replay_free(molded);
        mosched_replay_free(rigid);
        site_free(&s);
    }
}

TEST(no_choice_depends_on_the_runtime_of_a_job_that_has_not_ended) {
    for (uint64_t seed = 0; seed < 100; seed++) {
        mosched_random random = mosched_random_derived(seed, 1, 0);
        site s = site_random(&random, seed % 4);
        const char *scheduler = ANY_SCHEDULER(&random);
        const char *const *settings =
            MS_KEYS("moldable", seed / 4 % 2 ? "dga" : "earliest-finish", "predictor", "last-two");
        const size_t changed = s.problem->batch.job_count / 2;
        mosched_replay *before = replay_of(&s, scheduler, settings);
        s.problem->batch.jobs[changed].runtime *= 0.9;
        mosched_replay *after = replay_of(&s, scheduler, settings);
        for (size_t job = 0; job < mosched_replay_job_count(before); job++) {
            if (mosched_replay_start(before, job) < mosched_replay_finish(after, changed)) {
                SAME(width_of(before, job), width_of(after, job));
                SAME(mosched_replay_start(before, job), mosched_replay_start(after, job));
            }
        }
        mosched_replay_free(before);
        mosched_replay_free(after);
        site_free(&s);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_curves_are_amdahls_and_downeys),
        cmocka_unit_test(sizes_halve_and_double_as_far_as_the_platform_has_room),
        cmocka_unit_test(each_job_takes_the_size_that_ends_first),
        cmocka_unit_test(the_choice_goes_by_the_predictor),
        cmocka_unit_test(a_job_counts_on_passing_only_if_the_scheduler_backfills),
        cmocka_unit_test(a_long_queue_counts_by_its_work),
        cmocka_unit_test(dga_finds_what_is_best_for_all),
        cmocka_unit_test(the_genetic_search_finds_the_optimum),
        cmocka_unit_test(dga_sizes_a_job_until_it_starts),
        cmocka_unit_test(a_killed_job_keeps_its_size_and_its_work),
        cmocka_unit_test(a_job_does_not_grow_past_a_cap_or_a_budget),
        cmocka_unit_test(a_share_takes_the_same_jobs_under_each_policy),
        cmocka_unit_test(rigid_jobs_of_the_chosen_sizes_give_the_same_schedule),
        cmocka_unit_test(no_choice_depends_on_the_runtime_of_a_job_that_has_not_ended),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
