/* What must hold in any simulation, on random machines and logs. A spy notes when each job gets its
 * nodes, and a policy puts nodes to sleep at random. From those notes alone, each node's life is
 * rebuilt and integrated in small steps. */
#include "core/batch/sizes.h"
#include "schedulers/batch/builtins.h"
#include "tests/support/replays.h"

enum { MOST_ORDERS = 20000, EVERY_KIND = 3 * 2 * 2 * SITE_TRAITS };

typedef struct order {
    double time;
    size_t node;
    bool sleeps;
} order;

typedef struct spy {
    const mosched_scheduler *scheduler;
    void *state;
    mosched_random random;
    double held_from[SITE_JOBS]; /* NaN until then */
    double promised[SITE_JOBS];  /* the earliest of its reservations */
    order orders[MOST_ORDERS];
    size_t order_count;
} spy;

static spy notes;

static void note_and_decide(mosched_batch *batch, void *state) {
    const mosched_waiting_job *queue = NULL;
    const mosched_running_job *running = NULL;
    const size_t waiting = mosched_batch_queue(batch, &queue);
    notes.scheduler->batch.decide(batch, state);
    for (size_t i = mosched_batch_running(batch, &running); i-- > 0;) {
        notes.held_from[running[i].job] =
            fmin(notes.held_from[running[i].job], mosched_batch_now(batch));
    }
    for (size_t i = 0, first = true; i < waiting; i++) {
        const size_t job = queue[i].job;
        if (isnan(notes.held_from[job]) && notes.scheduler == &ms_conservative) {
            notes.promised[job] =
                fmin(notes.promised[job], ms_conservative_reservation(batch, job));
        } else if (isnan(notes.held_from[job]) && first) {
            notes.promised[job] = fmin(notes.promised[job], mosched_batch_earliest(batch, job));
            first = false;
        }
    }
}

static void act_at_random(mosched_batch *batch, void *state) {
    (void)state;
    const mosched_platform *platform = mosched_batch_platform(batch);
    for (size_t node = 0; node < mosched_platform_node_count(platform); node++) {
        const mosched_node_state is = mosched_batch_node_state(batch, node);
        const uint32_t drawn = mosched_random_below(&notes.random, 16);
        if (mosched_batch_manages(batch, mosched_platform_node_type(platform, node)) &&
            ((is == MOSCHED_NODE_IDLE && drawn < 6 && mosched_batch_sleep(batch, node)) ||
             (is == MOSCHED_NODE_ASLEEP && drawn == 0 && mosched_batch_wake(batch, node)))) {
            assert_in_range(notes.order_count, 0, MOST_ORDERS - 1);
            notes.orders[notes.order_count++] =
                (order){mosched_batch_now(batch), node, is == MOSCHED_NODE_IDLE};
        }
    }
}

static const mosched_power_policy whimsical = {
    .descriptor = {MOSCHED_POWER_POLICY("whimsical", 0), .summary = ""},
    .calls = {.decide = act_at_random}};

/* Returns how many warnings there were. */
static size_t spy_on(const site *s, const mosched_scheduler *scheduler, bool sleeps,
                     const char *const *settings, mosched_replay **replay) {
    mosched_scheduler watched = *scheduler;
    watched.batch.decide = note_and_decide;
    mosched_options *options = batch_options(&watched.descriptor, settings);
    mosched_options *policy = NULL;
    mosched_notes *warnings = NULL;
    notes.scheduler = scheduler;
    notes.order_count = 0;
    for (size_t job = 0; job < SITE_JOBS; job++) {
        notes.held_from[job] = notes.promised[job] = NAN;
    }
    OK(mosched_notes_create(&warnings, &error));
    OK(mosched_options_create(&whimsical.descriptor, &policy, &error));
    OK(sleeps ? mosched_options_set_policy(options, "power", policy, &error) : MOSCHED_OK);
    OK(mosched_simulate(s->problem, options, NULL, warnings, replay, &error));
    const size_t count = mosched_notes_count(warnings);
    mosched_notes_free(warnings);
    mosched_options_free(policy);
    mosched_options_free(options);
    return count;
}

static double logged(const site *s, const mosched_replay *r, size_t job,
                     mosched_job_attribute what) {
    return mosched_log_get(s->log, mosched_replay_logged_job(r, job), what);
}

static const mosched_block *block_on(const mosched_replay *r, size_t job, size_t node) {
    const mosched_block *blocks = NULL;
    const mosched_block *found = NULL;
    for (size_t i = mosched_replay_blocks(r, job, &blocks); i-- > 0;) {
        if (node >= blocks[i].first_node &&
            node < (size_t)blocks[i].first_node + blocks[i].node_count) {
            assert_null(found);
            found = &blocks[i];
        }
    }
    return found;
}

static void check_job(const site *s, const mosched_replay *r, size_t job, unsigned traits) {
    const char *partition =
        mosched_log_label(s->log, mosched_replay_logged_job(r, job), MOSCHED_JOB_PARTITION);
    const double origin = partition ? s->types[partition[1] - '0'].speed : 1;
    const double width = (double)mosched_replay_width(r, job);
    const double logged_width = logged(s, r, job, MOSCHED_JOB_WIDTH);
    const ms_speedup_curve curve = ms_job_curve(s->problem, &s->problem->batch.jobs[job]);
    const double runtime =
        ms_speedup(&curve, logged_width) / ms_speedup(&curve, width) *
        fmin(logged(s, r, job, MOSCHED_JOB_RUNTIME),
             traits & SITE_OVERRUNS ? INFINITY : logged(s, r, job, MOSCHED_JOB_ESTIMATE));
    const bool whole = logged(s, r, job, MOSCHED_JOB_WHOLE_NODES) != 0;
    const double logged_nodes = logged(s, r, job, MOSCHED_JOB_NODES);
    const double wanted_nodes = width == logged_width || logged_nodes == 0
                                    ? logged_nodes
                                    : width / ceil(logged_width / logged_nodes);
    double nodes = 0;
    double cores = 0;
    double longest = 0;
    for (size_t node = 0; node < s->node_count; node++) {
        const mosched_block *block = block_on(r, job, node);
        const site_type *type = &s->types[s->type_of[node]];
        if (block) {
            nodes++;
            cores += block->cores;
            longest =
                fmax(longest, runtime * origin / type->speed *
                                  (block->level ? 1 : 1 + logged(s, r, job, MOSCHED_JOB_BETA)));
            assert_true(!partition || s->type_of[node] == (size_t)(partition[1] - '0'));
            assert_true(!whole || block->cores == type->cores);
        }
    }
    assert_true(notes.held_from[job] >= logged(s, r, job, MOSCHED_JOB_SUBMIT));
    assert_true(mosched_replay_start(r, job) >= notes.held_from[job]);
    NEAR(mosched_replay_finish(r, job) - mosched_replay_start(r, job), longest, 1e-9);
    assert_true(wanted_nodes == 0 || nodes == wanted_nodes);
    assert_true(whole || wanted_nodes > 0 ? cores >= width : cores == width);
}

/* One node's life, and what all nodes have come to. */
typedef struct life {
    const site *s;
    const mosched_replay *r;
    size_t node;
    double celsius, peak;
    double seconds[MS_POWER_STATES], joules[MS_POWER_STATES];
    double hazard, rent, cycles, hottest;
} life;

typedef struct moment {
    mosched_power_state state;
    double watts, share, transient;
} moment;

/* A node that was told to sleep wakes when it is next told to, or held, but not before it is
 * asleep. */
static mosched_power_state phase_at(const life *l, double time) {
    const site_type *type = &l->s->types[l->s->type_of[l->node]];
    double slept = -INFINITY;
    double wanted = -INFINITY;
    for (const order *o = notes.orders; o < notes.orders + notes.order_count && o->time <= time;
         o++) {
        if (o->node == l->node) {
            slept = o->sleeps ? o->time : slept;
            wanted = o->sleeps ? INFINITY : o->time;
        }
    }
    for (size_t job = 0; job < mosched_replay_job_count(l->r); job++) {
        if (notes.held_from[job] >= slept && block_on(l->r, job, l->node)) {
            wanted = fmin(wanted, notes.held_from[job]);
        }
    }
    const double waking = fmax(wanted, slept + type->enter_time);
    return time < slept + type->enter_time   ? MOSCHED_STATE_ENTERING
           : time < waking                   ? MOSCHED_STATE_ASLEEP
           : time < waking + type->wake_time ? MOSCHED_STATE_WAKING
                                             : MOSCHED_STATE_IDLE;
}

static moment moment_at(const life *l, double time) {
    static const double factors[MS_POWER_STATES] = {1, 1, 1.1, 0.1, 1.3};
    const site_type *type = &l->s->types[l->s->type_of[l->node]];
    moment m = {.state = phase_at(l, time)};
    size_t held = 0;
    m.watts = factors[m.state] * type->idle_power;
    for (size_t job = 0; job < mosched_replay_job_count(l->r); job++) {
        const bool holds = notes.held_from[job] <= time && time < mosched_replay_finish(l->r, job);
        const mosched_block *block = holds ? block_on(l->r, job, l->node) : NULL;
        held += block ? block->cores : 0;
        if (block && mosched_replay_start(l->r, job) <= time) {
            const double share = (double)block->cores / (double)type->cores;
            assert_true(m.state <=
                        MOSCHED_STATE_IDLE); /* no job runs on a node that is not awake */
            m = (moment){MOSCHED_STATE_RUNNING,
                         m.watts + share * (type->power[block->level] - type->idle_power),
                         m.share + share, m.transient + share * (block->level ? 1e-6 : 1e-5)};
        }
    }
    assert_in_range(held, 0, type->cores);
    return m;
}

static double wear_at(double celsius) {
    return 2e-6 * exp(0.7 / 8.617333262e-5 * (1 / 323.15 - 1 / (celsius + 273.15)));
}

/* Runge and Kutta's classic method, for the temperature and the two integrals that depend on it. */
static void live(life *l, moment m, double seconds) {
    static const double reach[] = {0, 0.5, 0.5, 1};
    static const double weight[] = {1.0 / 6, 1.0 / 3, 1.0 / 3, 1.0 / 6};
    const site_type *type = &l->s->types[l->s->type_of[l->node]];
    const double leakage = type->heats && m.state <= MOSCHED_STATE_IDLE ? 0.4 : 0;
    const size_t steps = type->heats ? (size_t)ceil(seconds / 2) : 1;
    const double step = seconds / (double)steps;
    for (size_t i = 0; i < steps; i++) {
        const double before = l->celsius;
        double slope = 0;
        for (size_t k = 0; k < 4; k++) {
            const double celsius = before + reach[k] * step * slope;
            const double watts = m.watts + leakage * (celsius - 50);
            slope = type->heats ? (watts - (celsius - SITE_ROOM) / 0.25) / 200 : 0;
            l->celsius += weight[k] * step * slope;
            l->joules[m.state] += weight[k] * step * watts;
            l->hazard += weight[k] * step * (m.transient + m.share * wear_at(celsius));
        }
        l->peak = fmax(l->peak, l->celsius);
    }
    l->seconds[m.state] += seconds;
    l->rent += seconds * m.share * type->price / 3600;
}

/* The next time after this at which the node's state could change. */
static double next_change(const life *l, double time, double end) {
    const site_type *type = &l->s->types[l->s->type_of[l->node]];
    double next = end;
    for (size_t i = 0; i < notes.order_count + mosched_replay_job_count(l->r); i++) {
        const size_t job = i - notes.order_count;
        const bool is_order = i < notes.order_count;
        if (is_order ? notes.orders[i].node != l->node : !block_on(l->r, job, l->node)) {
            continue;
        }
        const double from = is_order ? notes.orders[i].time : notes.held_from[job];
        const double times[] = {from,
                                from + type->enter_time,
                                from + type->wake_time,
                                from + type->enter_time + type->wake_time,
                                is_order ? from : mosched_replay_start(l->r, job),
                                is_order ? from : mosched_replay_finish(l->r, job)};
        for (size_t k = 0; k < MS_COUNT(times); k++) {
            next = times[k] > time ? fmin(next, times[k]) : next;
        }
    }
    return next;
}

static void check_accounts(const site *s, const mosched_replay *r) {
    const double begin = logged(s, r, 0, MOSCHED_JOB_SUBMIT);
    double end = begin;
    life l = {.s = s, .r = r, .hottest = -INFINITY};
    for (size_t job = 0; job < mosched_replay_job_count(r); job++) {
        end = fmax(end, mosched_replay_finish(r, job));
    }
    for (; l.node < s->node_count; l.node++) {
        const site_type *type = &s->types[s->type_of[l.node]];
        const double ran = l.seconds[MOSCHED_STATE_RUNNING];
        l.celsius = l.peak = type->heats ? (type->idle_power - 0.4 * 50 + SITE_ROOM * 4) / 3.6 : 50;
        for (double time = begin;
             time < end;) { /* NOLINT(cert-flp30-c,clang-analyzer-security.FloatLoopCounter) */
            const double next = next_change(&l, time, end);
            live(&l, moment_at(&l, time), next - time);
            time = next;
        }
        l.hottest = l.seconds[MOSCHED_STATE_RUNNING] > ran ? fmax(l.hottest, l.peak) : l.hottest;
    }
    double joules = 0;
    double seconds = 0;
    for (mosched_power_state state = 0; state <= MOSCHED_STATE_WAKING; state++) {
        NEAR(1 + mosched_replay_seconds_in(r, state), 1 + l.seconds[state], 1e-9);
        NEAR(1 + mosched_replay_energy_in(r, state), 1 + l.joules[state], 1e-6);
        joules += l.joules[state] * SITE_PUE;
        seconds += mosched_replay_seconds_in(r, state);
    }
    for (size_t i = 0; i < notes.order_count; i++) {
        l.cycles += notes.orders[i].sleeps;
    }
    SAME(metric_of(r, MOSCHED_MAKESPAN), end - begin);
    NEAR(seconds, (end - begin) * (double)s->node_count, 1e-12);
    SAME(metric_of(r, MOSCHED_POWER_CYCLES), l.cycles);
    NEAR(metric_of(r, MOSCHED_ENERGY), joules, 1e-7);
    NEAR(metric_of(r, MOSCHED_HAZARD), l.hazard + 1e-5 * l.cycles, 1e-6);
    NEAR(metric_of(r, MOSCHED_COST), l.rent + joules * SITE_ELECTRICITY / 3.6e6, 1e-7);
    NEAR(metric_of(r, MOSCHED_PEAK_TEMPERATURE), l.hottest, 1e-6);
}

static void check_promises(const mosched_replay *r) {
    for (size_t job = 0; job < mosched_replay_job_count(r); job++) {
        if (notes.held_from[job] > notes.promised[job] * (1 + 1e-12)) {
            FAIL("job %zu got its nodes at %g, not by %g", job, notes.held_from[job],
                 notes.promised[job]);
        }
    }
}

static const char *one_of(const char *const *choices) {
    return any_of(&notes.random, choices);
}

static const mosched_scheduler *const SCHEDULERS[] = {&ms_fcfs, &ms_easy, &ms_conservative};

#define ANY_POLICIES                                                                               \
    "ties", one_of(MS_KEYS("together", "pyss")), "placement",                                      \
        one_of(MS_KEYS("consolidate", "consolidate", "coolest")), "dvfs",                          \
        one_of(MS_KEYS("top", "top", "efficient", "relaxed"))

#define ANY_FORESIGHT                                                                              \
    "predictor", one_of(MS_KEYS("user", "last-two")), "moldable",                                  \
        one_of(MS_KEYS("rigid", "rigid", "earliest-finish", "dga"))

static void check_all(const site *s, const mosched_replay *r, unsigned traits) {
    for (size_t job = 0; job < mosched_replay_job_count(r); job++) {
        check_job(s, r, job, traits);
    }
    check_accounts(s, r);
}

TEST(jobs_keep_the_rules_and_the_accounts_match_an_integration) {
    for (uint64_t seed = 0; seed < EVERY_KIND; seed++) {
        const unsigned traits = seed % SITE_TRAITS;
        notes.random = mosched_random_derived(seed, 0, 0);
        site s = site_random(&notes.random, traits);
        const char *const *settings =
            MS_KEYS(ANY_POLICIES, ANY_FORESIGHT, "queue_order",
                    one_of(MS_KEYS("submit", "submit", "shortest", "largest")));
        mosched_replay *r = NULL;
        spy_on(&s, SCHEDULERS[seed % 3], seed / SITE_TRAITS % 2, settings, &r);
        check_all(&s, r, traits);
        mosched_replay_free(r);
        site_free(&s);
    }
}

/* `conservative` reserves cores, so it promises nothing where jobs need nodes. */
TEST(no_reservation_is_delayed) {
    for (uint64_t seed = 0; seed < 1200; seed++) {
        const bool is_easy = seed % 2;
        const unsigned traits = seed / 4 % 4 & (is_easy ? SITE_MIXED | SITE_SHAPED : SITE_MIXED);
        notes.random = mosched_random_derived(seed, 1, 0);
        site s = site_random(&notes.random, traits);
        const char *const *settings = MS_KEYS(
            ANY_POLICIES, "backfill_order", one_of(MS_KEYS("submit", "shortest", "largest-area")),
            "predictor", one_of(MS_KEYS("user", "user", "oracle")), "moldable",
            one_of(MS_KEYS("rigid", "rigid", "earliest-finish")));
        mosched_replay *r = NULL;
        spy_on(&s, is_easy ? &ms_easy : &ms_conservative, seed / 2 % 2, settings, &r);
        check_promises(r);
        mosched_replay_free(r);
        site_free(&s);
    }
}

static double facility_watts(const site *s, double busy_share) {
    double watts = 0;
    for (size_t node = 0; node < s->node_count; node++) {
        const site_type *type = &s->types[s->type_of[node]];
        watts += 1.1 * type->idle_power + 15 + busy_share * (type->power[1] - type->idle_power);
    }
    return watts * SITE_PUE;
}

TEST(a_cap_or_a_budget_holds_unless_the_run_warns_and_every_job_ends) {
    static const char *const options[] = {"power_cap", "period_energy"};
    size_t binding = 0;
    for (uint64_t seed = 0; seed < EVERY_KIND; seed++) {
        const unsigned traits = seed % SITE_TRAITS & ~(unsigned)SITE_OVERRUNS;
        const bool by_period = seed / SITE_TRAITS % 2;
        const bool sleeps = seed / SITE_TRAITS / 2 % 2;
        notes.random = mosched_random_derived(seed, 2, 0);
        site s = site_random(&notes.random, traits);
        const double watts = facility_watts(&s, uniform(&notes.random, 0, 0.7));
        const char *const *settings =
            MS_KEYS(ANY_POLICIES, ANY_FORESIGHT, options[by_period],
                    ms_exact(by_period ? 500 * watts : watts).text, "period", "500", "series",
                    by_period ? "500" : "2.5", "throttle", one_of(MS_KEYS("true", "false")));
        mosched_replay *r = NULL;
        const size_t warnings = spy_on(&s, SCHEDULERS[seed % 3], sleeps, settings, &r);
        mosched_replay *unlimited = replay_of(&s, SCHEDULERS[seed % 3]->descriptor.name, NULL);
        for (size_t i = 0; warnings == 0 && i < r->samples.count; i++) {
            const double seconds = fmin(500, metric_of(r, MOSCHED_MAKESPAN) - 500 * (double)i);
            assert_true(r->samples.items[i].power * (by_period ? seconds / 500 : 1) <=
                        watts * (1 + 1e-8));
        }
        binding += warnings == 0 && !sleeps &&
                   metric_of(r, MOSCHED_MEAN_WAIT) > 1.2 * metric_of(unlimited, MOSCHED_MEAN_WAIT);
        for (size_t job = 0; job < mosched_replay_job_count(r); job++) {
            check_job(&s, r, job, traits);
        }
        mosched_replay_free(unlimited);
        mosched_replay_free(r);
        site_free(&s);
    }
    assert_in_range(binding, 20, 100);
}

/* A series makes the simulation place each job at once, and keep an account for each node. */
TEST(the_quick_ways_give_the_same_as_the_full_one) {
    for (uint64_t seed = 0; seed < 200; seed++) {
        mosched_random random = mosched_random_derived(seed, 3, 0);
        site s = site_random(&random, seed % 8 < 5 ? seed % 2 * SITE_OVERRUNS : seed % 8);
        const char *name = SCHEDULERS[seed % 3]->descriptor.name;
        mosched_replay *quick = replay_of(&s, name, NULL);
        mosched_replay *full = replay_of(&s, name, MS_KEYS("series", "100", "power_cap", "1e20"));
        double joules = 0;
        for (mosched_metric metric = 0; mosched_metric_name(metric); metric++) {
            NEAR(metric_of(quick, metric), metric_of(full, metric), 1e-12);
        }
        for (size_t i = 0; i < mosched_replay_job_count(quick) * s.node_count; i++) {
            const mosched_block *one = block_on(quick, i / s.node_count, i % s.node_count);
            const mosched_block *other = block_on(full, i / s.node_count, i % s.node_count);
            assert_int_equal(one ? one->cores : 0, other ? other->cores : 0);
        }
        for (size_t node = 0; node < s.node_count; node++) {
            joules += full->nodes[node].energy;
        }
        NEAR(joules, metric_of(quick, MOSCHED_ENERGY), 1e-12);
        mosched_replay_free(quick);
        mosched_replay_free(full);
        site_free(&s);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(jobs_keep_the_rules_and_the_accounts_match_an_integration),
        cmocka_unit_test(no_reservation_is_delayed),
        cmocka_unit_test(a_cap_or_a_budget_holds_unless_the_run_warns_and_every_job_ends),
        cmocka_unit_test(the_quick_ways_give_the_same_as_the_full_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
