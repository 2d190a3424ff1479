/* The three optimizers as a whole, on problems that are small enough to try everything. */
#include "core/text/fields.h"
#include "game/optimizers/players.h"
#include "tests/support/bench.h"

/* A chain has one order, so its plans differ only in nodes and levels. */
#define CHAIN                                                                                      \
    "tasks: [{name: a, work: 7}, {name: b, work: 3}, {name: c, work: 5}, {name: d, work: 2}]\n"    \
    "edges: [{from: a, to: b}, {from: b, to: c}, {from: c, to: d}]"
#define TWO_NODES                                                                                  \
    "node_types:\n"                                                                                \
    "- {name: quick, speed: 2, price: 9, levels: [1, 2], dynamic_power: {capacitance: 9, "         \
    "exponent: 3}}\n"                                                                              \
    "- {name: slow, price: 1, levels: [1, 1.5], dynamic_power: {capacitance: 2, exponent: 3}}"

static fixture chain(void) {
    static const mosched_metric objectives[] = {MOSCHED_MAKESPAN, MOSCHED_ENERGY};
    const fixture f = fixture_from(CHAIN, TWO_NODES);
    OK(mosched_problem_set_objectives(f.problem, objectives, 2, &error));
    return f;
}

static double product(const mosched_metrics *metrics, double weight) {
    const double time = log(30 / metrics->value[MOSCHED_MAKESPAN]);
    const double energy = log(500 / metrics->value[MOSCHED_ENERGY]);
    return time > 0 && energy > 0 ? pow(time, weight) * pow(energy, 1 - weight) : 0;
}

static double best_product(const fixture *f, mosched_step *plan, uint32_t placed, double weight) {
    double best = 0;
    if (placed == mosched_graph_task_count(f->graph)) {
        return product(mosched_evaluate_plan(f->evaluator, plan), weight);
    }
    EACH_STRATEGY(f->problem, step, placed) {
        plan[placed] = step;
        best = fmax(best, best_product(f, plan, placed + 1, weight));
    }
    return best;
}

#define DISAGREEMENT "disagreement", "{makespan: 30 s, energy: 0.5 kJ}"

TEST(bargaining_finds_the_true_nash_solutions) {
    fixture f = chain();
    mosched_step plan[4];
    mosched_front *one = solve(f.problem, "bargaining", MS_KEYS(DISAGREEMENT, "points", "1"), 1, 1);
    mosched_front *all = solve(f.problem, "bargaining", MS_KEYS(DISAGREEMENT), 1, 1);
    NEAR(product(mosched_front_metrics(one, 0), 0.5), best_product(&f, plan, 0, 0.5), 1e-12);
    for (int tenths = 1; tenths < 10; tenths++) {
        double best = 0;
        for (size_t i = 0; i < mosched_front_count(all); i++) {
            assert_true(product(mosched_front_metrics(all, i), 0.5) > 0);
            assert_int_equal(mosched_front_certificate(all, i).standing, MOSCHED_NO_GAME);
            best = fmax(best, product(mosched_front_metrics(all, i), tenths / 10.0));
        }
        NEAR(best, best_product(&f, plan, 0, tenths / 10.0), 1e-12);
    }
    assert_in_range(mosched_front_count(all), 4, 100);
    mosched_front_free(one);
    mosched_front_free(all);
    fixture_free(&f);
}

TEST(a_tighter_budget_is_met_by_equilibria) {
    fixture f = chain();
    double fastest = 0;
    for (int budget = 22; budget >= 6; budget -= 4) {
        OK(mosched_problem_set_limit(f.problem, MOSCHED_COST, budget / 1000.0, &error));
        mosched_front *front =
            solve(f.problem, "best-response", MS_KEYS("evaluations", "800"), 1, 1);
        assert_true(mosched_front_is_feasible(front));
        for (size_t i = 0; i < mosched_front_count(front); i++) {
            assert_int_equal(mosched_front_certificate(front, i).standing, MOSCHED_EQUILIBRIUM);
        }
        assert_true(mosched_front_metrics(front, 0)->value[MOSCHED_MAKESPAN] > fastest);
        fastest = mosched_front_metrics(front, 0)->value[MOSCHED_MAKESPAN];
        assert_int_equal(mosched_notes_count(mosched_front_notes(front)), 0);
        mosched_front_free(front);
    }
    fixture_free(&f);
}

TEST(nash_ga_certifies_only_what_it_has_tried_in_full) {
    fixture f = chain();
    size_t counts[2][3] = {{0}};
    for (size_t ample = 0; ample < 2; ample++) {
        mosched_front *front =
            solve(f.problem, "nash-ga", MS_KEYS("evaluations", ample ? "100000" : "600"), 1, 1);
        for (size_t i = 0; i < mosched_front_count(front); i++) {
            const mosched_certificate certificate = mosched_front_certificate(front, i);
            counts[ample][certificate.standing]++;
            assert_true(!ample || (certificate.standing == MOSCHED_EQUILIBRIUM) ==
                                      (certificate.max_gain == 0));
        }
        assert_non_null(strstr(mosched_notes_get(mosched_front_notes(front), 0), "not converge"));
        mosched_front_free(front);
    }
    assert_int_equal(counts[0][MOSCHED_EQUILIBRIUM] + counts[0][MOSCHED_NO_GAME], 0);
    assert_true(counts[1][MOSCHED_EQUILIBRIUM] > 0 && counts[1][MOSCHED_UNSETTLED] > 0);
    fixture_free(&f);
}

/* The least of a metric that a player can reach with the tasks from `first` up to `end`. */
static double least_of(const fixture *f, mosched_step *plan, size_t tasks, size_t first, size_t end,
                       mosched_metric metric) {
    if (first == end) {
        return mosched_evaluate_plan(f->evaluator, plan)->value[metric];
    }
    size_t at = 0;
    while (at + 1 < tasks && plan[at].task != first) {
        at++;
    }
    const mosched_step own = plan[at];
    double least = INFINITY;
    EACH_STRATEGY(f->problem, step, own.task) {
        plan[at] = step;
        least = fmin(least, least_of(f, plan, tasks, first + 1, end, metric));
    }
    plan[at] = own;
    return least;
}

static mosched_status check_players(mosched_run *run, mosched_error *failure) {
    static const size_t places[] = {0, 1, 2, 3, 4};
    const bench *b = mosched_run_context(run);
    const size_t tasks = b->w->task_count;
    ms_contest *c = mosched_run_alloc(run, 1, sizeof *c);
    OK(ms_contest_open(c, run, 0, 1, &error));
    ms_players players = ms_players_create(&c->setting, places, 4, &c->arena);
    ms_match *m = c->matches;
    for (size_t seat = 0; seat < 3; seat++) {
        const ms_player *player = &players.players[seat];
        const mosched_metric metric = mosched_problem_objective(b->f.problem, seat);
        m->left = SIZE_MAX;
        memcpy(m->trial.plan, b->plan, tasks * sizeof *b->plan);
        ms_match_score(m);
        ms_players_seat(&players, m, &(ms_shares){{0}});
        const double now = m->trial.metrics.value[metric];
        const double least =
            least_of(&b->f, b->plan, tasks, player->first, player->first + player->count, metric);
        const double gain = ms_players_try_all(&players, seat, m);
        NEAR(gain, least < now ? 1 - least / now : 0, 1e-3);
        SAME((double)(SIZE_MAX - 1 - m->left), ms_players_deviations(&players, seat));
        assert_true(ms_players_breed(&players, seat, false, m) <= gain);
        for (size_t i = 0; i < tasks; i++) {
            const size_t task = b->plan[i].task;
            if (task < player->first || task >= player->first + player->count) {
                assert_memory_equal(&m->trial.plan[i], &b->plan[i], sizeof *b->plan);
            }
        }
    }
    assert_int_equal(players.players[2].first + players.players[2].count, tasks);
    ms_contest_close(c);
    return mosched_run_propose_plan(run, b->plan, failure);
}

TEST(a_player_moves_only_its_own_tasks_and_tries_every_strategy) {
    for (uint64_t seed = 0; seed < 60; seed++) {
        mosched_random random = mosched_random_derived(seed, 0, 0);
        bench b;
        bench_set_up(&b, world_random(&random, 5));
        world_plan(&b.f, &random, b.plan);
        const mosched_scheduler checker = {
            .descriptor = {MOSCHED_SCHEDULER("checker",
                                             MOSCHED_FEATURE_GRAPHS | MOSCHED_FEATURE_SEARCH),
                           .summary = ""},
            .schedule = check_players,
            .context = &b};
        mosched_options *options = NULL;
        mosched_front *front = NULL;
        OK(mosched_options_create(&checker.descriptor, &options, &error));
        OK(mosched_solve(b.f.problem, options, NULL, &front, &error));
        mosched_front_free(front);
        mosched_options_free(options);
        bench_tear_down(&b);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(bargaining_finds_the_true_nash_solutions),
        cmocka_unit_test(a_tighter_budget_is_met_by_equilibria),
        cmocka_unit_test(nash_ga_certifies_only_what_it_has_tried_in_full),
        cmocka_unit_test(a_player_moves_only_its_own_tasks_and_tries_every_strategy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
