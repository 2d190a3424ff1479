#include <stdio.h>

#include "core/base/memory.h"
#include "mosched/random.h"
#include "tests/support/fixture.h"

enum { STREAM_JOBS = 1500 };

#define DAY 86400.0
#define LOOSE 1e6 /* a limit that asks for no caution */
#define POWERS "idle_power: 100, levels: [{frequency: 1, power: 200}]"
/* It wakes in 100 s, which is also its break-even time. */
#define SLEEPER                                                                                    \
    POWERS ", sleep: {power: 0, enter_time: 0, enter_power: 0, wake_time: 100, wake_power: 100}"
#define NODES(count) "node_types: [{name: n, count: " #count ", " SLEEPER "}]"
#define MIXED                                                                                      \
    "node_types: [{name: a, count: 4, cores: 4, " SLEEPER "},"                                     \
    "             {name: b, count: 8, cores: 2, speed: 0.8, " SLEEPER "}]"
#define INSTANT                                                                                    \
    "node_types: [{name: n, count: 32, " POWERS ", sleep: {power: 0, enter_time: 0,"               \
    "              enter_power: 0, wake_time: 0, wake_power: 0}}]"
#define OPTIONS(...) ((const char *const[]){__VA_ARGS__, NULL})
#define EACH_POLICY(name) for (const char *const *(name) = POLICIES; *(name); (name)++)

static const char *const POLICIES[] = {"adaptive-interval", "adaptive-rate", "cap-utilization",
                                       "cap-slowdown",      "forecast",      NULL};
static const char *const SCHEDULERS[] = {"easy", "fcfs", "conservative"};

typedef struct job {
    double submit, runtime;
    size_t width;
    double estimate; /* 0 for the runtime */
} job;

typedef struct trial {
    const char *platform;
    const job *jobs;
    size_t count;
    const char *scheduler;         /* NULL for easy */
    const char *policy;            /* NULL for always-on */
    const char *const *options;    /* names and values in turn */
    double max_wait, max_slowdown; /* 0 for no limit */
} trial;

typedef struct outcome {
    double starts[STREAM_JOBS];
    double wait, slowdown, energy;
    double idle, asleep; /* node-seconds */
} outcome;

static mosched_log *log_of(const trial *t) {
    mosched_log *log = NULL;
    OK(mosched_log_create(&log, &error));
    for (size_t i = 0; i < t->count; i++) {
        const job *j = &t->jobs[i];
        char name[24];
        (void)snprintf(name, sizeof name, "%zu", i);
        OK(mosched_log_add_job(log, name, j->submit, j->runtime, j->width, &error));
        OK(mosched_log_set(log, i, MOSCHED_JOB_ESTIMATE, fmax(j->estimate, j->runtime), &error));
    }
    OK(mosched_log_finish(log, &error));
    return log;
}

static mosched_options *options_for(mosched_kind kind, const char *name) {
    const mosched_descriptor *descriptor = NULL;
    mosched_options *options = NULL;
    OK(mosched_registry_find(builtins(), kind, name, &descriptor, &error));
    OK(mosched_options_create(descriptor, &options, &error));
    return options;
}

static mosched_replay *replay_of(const trial *t, const mosched_problem *problem) {
    mosched_options *options =
        options_for(MOSCHED_KIND_SCHEDULER, t->scheduler ? t->scheduler : "easy");
    mosched_options *power = options_for(MOSCHED_KIND_POWER, t->policy ? t->policy : "always-on");
    mosched_replay *replay = NULL;
    for (const char *const *pair = t->options; pair && *pair; pair += 2) {
        OK(mosched_options_set(power, pair[0], pair[1], &error));
    }
    OK(mosched_options_set_policy(options, "power", power, &error));
    OK(mosched_simulate(problem, options, NULL, NULL, &replay, &error));
    mosched_options_free(power);
    mosched_options_free(options);
    return replay;
}

static outcome run(const trial *t) {
    mosched_log *log = log_of(t);
    mosched_platform *platform = NULL;
    mosched_problem *problem = NULL;
    OK(mosched_platform_parse(t->platform, NULL, &platform, &error));
    OK(mosched_problem_create_batch(log, platform, NULL, &problem, &error));
    OK(mosched_problem_set_limit(problem, MOSCHED_MEAN_WAIT, t->max_wait > 0 ? t->max_wait : NAN,
                                 &error));
    OK(mosched_problem_set_limit(problem, MOSCHED_MEAN_BOUNDED_SLOWDOWN,
                                 t->max_slowdown > 0 ? t->max_slowdown : NAN, &error));
    mosched_replay *replay = replay_of(t, problem);
    const mosched_metrics *metrics = mosched_replay_metrics(replay);
    outcome o = {.wait = mosched_metrics_get(metrics, MOSCHED_MEAN_WAIT),
                 .slowdown = mosched_metrics_get(metrics, MOSCHED_MEAN_BOUNDED_SLOWDOWN),
                 .energy = mosched_metrics_get(metrics, MOSCHED_ENERGY),
                 .idle = mosched_replay_seconds_in(replay, MOSCHED_STATE_IDLE),
                 .asleep = mosched_replay_seconds_in(replay, MOSCHED_STATE_ASLEEP)};
    assert_int_equal(mosched_replay_job_count(replay), t->count);
    for (size_t i = 0; i < t->count; i++) {
        o.starts[i] = mosched_replay_start(replay, i);
    }
    mosched_replay_free(replay);
    mosched_problem_free(problem);
    mosched_platform_free(platform);
    mosched_log_free(log);
    return o;
}

#define JOBS(...)                                                                                  \
    .jobs = (const job[]){__VA_ARGS__}, .count = sizeof((const job[]){__VA_ARGS__}) / sizeof(job)

#define HOLDS(condition, t)                                                                        \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            FAIL("%s fails for %s under %s", #condition, (t).policy,                               \
                 (t).scheduler ? (t).scheduler : "easy");                                          \
        }                                                                                          \
    } while (0)

/* The wait of a job that comes after the trial's own. */
static double probe(trial t, job last) {
    job jobs[8];
    memcpy(jobs, t.jobs, t.count * sizeof *jobs);
    jobs[t.count++] = last;
    t.jobs = jobs;
    t.max_wait = LOOSE;
    return run(&t).starts[t.count - 1] - last.submit;
}

/* A light load for 32 cores, with a pause after about every 20th job. */
static void draw_stream(uint64_t seed, job jobs[STREAM_JOBS]) {
    mosched_random random = mosched_random_seeded(seed, 0);
    double time = 0;
    for (size_t i = 0; i < STREAM_JOBS; i++) {
        const double runtime = 30 + mosched_random_below(&random, 1200);
        time += mosched_random_below(&random, mosched_random_below(&random, 20) ? 900 : 40000);
        jobs[i] = (job){time, runtime, (size_t)1 << mosched_random_below(&random, 5), 2000};
    }
}

/* The thresholds are 100, 100, 200, 200 again as job 3 comes in time, 400, and 200. */
TEST(a_threshold_grows_when_shutdowns_are_close_and_shrinks_when_they_are_not) {
    const outcome o =
        run(&(trial){NODES(1),
                     JOBS({0, 10, 1, 0}, {200, 10, 1, 0}, {500, 10, 1, 0}, {800, 10, 1, 0},
                          {5000, 10, 1, 0}, {7000, 10, 1, 0}, {9000, 10, 1, 0}),
                     .policy = "adaptive-interval",
                     .options = OPTIONS("shortest", "100", "interval", "1000"), .max_wait = LOOSE});
    SAME(o.starts[2], 600);
    SAME(o.starts[3], 800);
    SAME(o.idle, 100 + 100 + 190 + 200 + 400 + 200);
}

/* At 10 s, 4 cores have been asked for and 1 served: the threshold is 100 (4 + 1) / (1 + 1). */
TEST(requests_that_outpace_service_lengthen_the_threshold) {
    const trial t = {NODES(4), JOBS({0, 10, 1, 0}, {0, 5000, 3, 0}), .policy = "adaptive-rate",
                     .options = OPTIONS("memory", "1e12")};
    SAME(probe(t, (job){259, 10, 1, 0}), 0);
    SAME(probe(t, (job){261, 10, 1, 0}), 100);
}

/* The request is long forgotten: the threshold is 100 (0 + 1) / (4 + 1). */
TEST(service_that_outpaces_requests_shortens_it) {
    const trial t = {NODES(4), JOBS({0, 10000, 4, 0}), .policy = "adaptive-rate",
                     .options = OPTIONS("memory", "100", "range", "10")};
    SAME(probe(t, (job){10019, 10, 1, 0}), 0);
    SAME(probe(t, (job){10021, 10, 1, 0}), 100);
}

TEST(the_cap_is_the_held_nodes_over_the_target_and_changes_once_a_period) {
    const trial t = {NODES(8), JOBS({0, 10, 1, 0}, {0, 10000, 2, 0}), .policy = "cap-utilization",
                     .options = OPTIONS("target", "50%", "period", "60", "memory", "1")};
    const trial later = {NODES(8), JOBS({0, 10, 1, 0}, {0, 10000, 2, 0}, {5000, 1000, 1, 0}),
                         .policy = t.policy, .options = t.options};
    SAME(probe(t, (job){5000, 10, 2, 0}), 0);
    SAME(probe(t, (job){5000, 10, 3, 0}), 100);
    SAME(probe(later, (job){5010, 10, 5, 0}), 50 + 100);
    SAME(probe(later, (job){5200, 10, 3, 0}), 0);
}

TEST(the_cap_rises_when_the_waiting_jobs_slowdown_reaches_the_target) {
    const trial t = {NODES(4), JOBS({0, 10, 1, 0}, {0, 1e5, 1, 0}), .policy = "cap-slowdown",
                     .options = OPTIONS("target", "1.1", "step", "25%", "period", "1000")};
    NEAR(probe(t, (job){5000, 1000, 1, 0}), 100 + 100, 1e-9);
    NEAR(probe(t, (job){5000, 4000, 1, 0}), 400 + 100, 1e-9);
    /* After two steps, one free node is left. */
    SAME(probe(t, (job){2500, 1000, 1, 0}), 0);
    NEAR(probe(t, (job){2500, 1000, 2, 0}), 100 + 100, 1e-9);
}

TEST(nodes_wake_ahead_of_yesterdays_load_and_at_no_other_time) {
    trial t = {NODES(4), JOBS({0, 10, 1, 0}, {45000, 600, 4, 0}), .policy = "forecast",
               .options = OPTIONS("slots", "24", "smoothing", "1", "safety", "0")};
    SAME(probe(t, (job){DAY + 43200, 600, 4, 0}), 0);
    SAME(probe(t, (job){DAY + 30000, 600, 4, 0}), 100);
    SAME(probe(t, (job){DAY + 60000, 600, 4, 0}), 100);
    /* Half the rise is learnt, and the other half is the error. */
    t.options = OPTIONS("slots", "24", "smoothing", "0.5", "safety", "0");
    SAME(probe(t, (job){DAY + 45000, 600, 2, 0}), 0);
    SAME(probe(t, (job){DAY + 45000, 600, 4, 0}), 100);
    t.options = OPTIONS("slots", "24", "smoothing", "0.5", "safety", "1");
    SAME(probe(t, (job){DAY + 45000, 600, 4, 0}), 0);
}

/* Each limit is one that the policy breaks unless it steers. */
static void check_limits(trial t, const outcome *on) {
    t.max_wait = LOOSE;
    const outcome loose = run(&t);
    t.max_wait = on->wait + 20;
    const outcome by_wait = run(&t);
    HOLDS(loose.wait > t.max_wait && by_wait.wait <= t.max_wait, t);
    HOLDS(loose.energy < by_wait.energy && by_wait.energy < 0.9 * on->energy, t);
    t.max_wait = 0;
    t.max_slowdown = on->slowdown + 0.08;
    const outcome by_slowdown = run(&t);
    HOLDS(loose.slowdown > t.max_slowdown && by_slowdown.slowdown <= t.max_slowdown, t);
    HOLDS(by_slowdown.energy < 0.9 * on->energy, t);
}

TEST(each_saves_energy_within_a_tight_limit) {
    job jobs[STREAM_JOBS];
    for (size_t i = 0; i < 2 * MS_COUNT(SCHEDULERS); i++) {
        draw_stream(i, jobs);
        trial t = {i % 2 ? MIXED : NODES(32), jobs, STREAM_JOBS, .scheduler = SCHEDULERS[i / 2]};
        const outcome on = run(&t);
        EACH_POLICY(name) {
            t.policy = *name;
            check_limits(t, &on);
        }
    }
}

TEST(without_a_limit_the_margin_holds) {
    job jobs[STREAM_JOBS];
    draw_stream(7, jobs);
    trial t = {NODES(16), jobs, .count = STREAM_JOBS};
    const outcome on = run(&t);
    EACH_POLICY(name) {
        t.policy = *name;
        t.options = NULL;
        const outcome o = run(&t);
        HOLDS(o.wait <= 1.05 * on.wait && o.energy < on.energy, t);
        t.options = OPTIONS("margin", "100%");
        HOLDS(run(&t).wait > 1.05 * on.wait, t);
    }
}

TEST(a_limit_with_no_room_means_no_sleep) {
    job jobs[STREAM_JOBS];
    draw_stream(8, jobs);
    trial t = {NODES(32), jobs, .count = STREAM_JOBS};
    const outcome on = run(&t);
    for (size_t i = 0; i < 3; i++) {
        t.max_wait = on.wait * (double)i / 2;
        t.options = OPTIONS("margin", i ? "5%" : "0");
        EACH_POLICY(name) {
            t.policy = *name;
            const outcome o = run(&t);
            HOLDS(o.asleep == 0 && o.wait == on.wait, t);
        }
    }
}

TEST(sleep_that_takes_no_time_is_used) {
    job jobs[STREAM_JOBS];
    draw_stream(9, jobs);
    trial t = {INSTANT, jobs, .count = STREAM_JOBS};
    const outcome on = run(&t);
    t.max_wait = on.wait + 5;
    EACH_POLICY(name) {
        t.policy = *name;
        const outcome o = run(&t);
        HOLDS(o.wait <= t.max_wait && o.asleep > on.idle / 2, t);
    }
}

/* Narrow jobs overlap without end, so the machine is never empty by itself. */
TEST(a_job_as_wide_as_the_machine_is_not_starved) {
    job jobs[400];
    for (size_t i = 0; i < MS_COUNT(jobs); i++) {
        jobs[i] = (job){100 * (double)i, 500, i == 100 ? 32 : 1, 0};
    }
    for (size_t i = 0; i < 2 * MS_COUNT(SCHEDULERS); i++) {
        EACH_POLICY(name) {
            const trial t = {i % 2 ? MIXED : NODES(32), jobs,  MS_COUNT(jobs),
                             SCHEDULERS[i / 2],         *name, .max_wait = LOOSE};
            HOLDS(run(&t).starts[100] - jobs[100].submit < 1000, t);
        }
    }
}

TEST(node_types_and_spare_hold) {
    EACH_POLICY(name) {
        trial t = {MIXED, JOBS({0, 10, 1, 0}, {1e6, 10, 1, 0}), .policy = *name, .max_wait = LOOSE};
        NEAR(run(&t).asleep, 12e6, 0.01);
        t.options = OPTIONS("node_types", "b");
        NEAR(run(&t).asleep, 8e6, 0.01);
        t.options = OPTIONS("node_types", "b", "spare", "3");
        NEAR(run(&t).asleep, 5e6, 0.01);
        t.options = OPTIONS("spare", "1");
        HOLDS(run(&t).wait == 0, t);
    }
}

TEST(a_spare_node_takes_a_job_at_once) {
    EACH_POLICY(name) {
        const trial t = {NODES(8), JOBS({0, 10, 1, 0}, {0, 1e6, 1, 0}), .policy = *name,
                         .options = OPTIONS("spare", "2")};
        HOLDS(probe(t, (job){5e5, 1e5, 2, 0}) == 0, t);
    }
}

TEST(centuries_without_a_job_do_no_harm) {
    EACH_POLICY(name) {
        const trial t = {NODES(4), JOBS({0, 10, 1, 0}), .policy = *name};
        HOLDS(probe(t, (job){1e11, 10, 1, 0}) <= 101, t);
    }
}

/* Lengthens one job, whose estimate must be longer than its runtime. */
static void check_causality(trial t, job *jobs, size_t changed) {
    const double runtime = jobs[changed].runtime;
    const outcome before = run(&t);
    jobs[changed].runtime = jobs[changed].estimate;
    const outcome after = run(&t);
    jobs[changed].runtime = runtime;
    HOLDS(before.energy != after.energy, t);
    for (size_t i = 0; i < t.count; i++) {
        const double first = fmin(before.starts[i], after.starts[i]);
        HOLDS(before.starts[i] == after.starts[i] || first >= before.starts[changed] + runtime, t);
    }
}

TEST(a_runtime_changes_nothing_before_the_job_could_have_ended) {
    job jobs[STREAM_JOBS];
    for (size_t changed = 200; changed < STREAM_JOBS; changed += 300) {
        draw_stream(10, jobs);
        jobs[changed] = (job){jobs[changed].submit, 20000, 16, 2e5};
        EACH_POLICY(name) {
            check_causality((trial){NODES(32), jobs, STREAM_JOBS, .policy = *name,
                                    .options = OPTIONS("margin", "30%")},
                            jobs, changed);
        }
    }
}

/* Lone jobs spend most of the allowance. Then a wake-up lets a short job backfill that, on
 * always-on, waits for a long one. That wait would tell the long one's runtime. */
TEST(nor_does_it_through_the_waits_on_always_on) {
    const job overtaking[] = {
        {1e7, 1000, 2, 0}, {1e7, 200, 6, 0}, {1e7 + 250, 20000, 7, 2e5}, {1e7 + 300, 750, 2, 0}};
    job jobs[24];
    for (size_t i = 0; i < 10; i++) {
        jobs[i] = (job){5e5 * (double)i, 10, 1, 0};
        jobs[14 + i] = (job){1e7 + 2000 + 700 * (double)i, 10, 1, 0};
    }
    memcpy(jobs + 10, overtaking, sizeof overtaking);
    EACH_POLICY(name) {
        check_causality((trial){NODES(8), jobs, MS_COUNT(jobs), .policy = *name}, jobs, 12);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_threshold_grows_when_shutdowns_are_close_and_shrinks_when_they_are_not),
        cmocka_unit_test(requests_that_outpace_service_lengthen_the_threshold),
        cmocka_unit_test(service_that_outpaces_requests_shortens_it),
        cmocka_unit_test(the_cap_is_the_held_nodes_over_the_target_and_changes_once_a_period),
        cmocka_unit_test(the_cap_rises_when_the_waiting_jobs_slowdown_reaches_the_target),
        cmocka_unit_test(nodes_wake_ahead_of_yesterdays_load_and_at_no_other_time),
        cmocka_unit_test(each_saves_energy_within_a_tight_limit),
        cmocka_unit_test(without_a_limit_the_margin_holds),
        cmocka_unit_test(a_limit_with_no_room_means_no_sleep),
        cmocka_unit_test(sleep_that_takes_no_time_is_used),
        cmocka_unit_test(a_job_as_wide_as_the_machine_is_not_starved),
        cmocka_unit_test(node_types_and_spare_hold),
        cmocka_unit_test(a_spare_node_takes_a_job_at_once),
        cmocka_unit_test(centuries_without_a_job_do_no_harm),
        cmocka_unit_test(a_runtime_changes_nothing_before_the_job_could_have_ended),
        cmocka_unit_test(nor_does_it_through_the_waits_on_always_on),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
