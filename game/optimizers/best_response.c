/* Best response: each point of the front is an equilibrium of selfish tasks, at prices of its own.
 * The prices are drawn afresh, or nudged from those of a point that is on the front already. If an
 * equilibrium breaks a limit, what it has too much of gets dearer, and the tasks play again. */
#include "game/builtins.h"
#include "game/optimizers/contest.h"
#include "game/optimizers/opening.h"
#include "game/optimizers/task_game.h"
#include "schedulers/toolkit/deadline.h"
#include "schedulers/toolkit/list_run.h"
#include "schedulers/toolkit/pace.h"
#include "schedulers/toolkit/run.h"

/* Chances. */
#define NEW_PRICES 0.1
#define NEW_PLAN 0.1
#define SHAKEN_PLAN 0.3

enum { USUAL_GAMES = 2000, FIRST_DRAWS = 200, GAMES_IN_MATCH = 2 };

/* For foreseeing the work. A game is at least opened, certified and scored. */
#define SAMPLE_WORK 1e9
enum { FEW_TASKS = 2500, LEAST_ROUNDS = 3, TASK_WORK = 200, NODE_WORK = 5, SHARED_NODE_WORK = 50 };

#define POSTED(name, summary)                                                                      \
    { name, summary "; posts the prices, in place of a sweep", MOSCHED_OPTION_REAL, .high = 1e30 }

static const mosched_option OPTIONS[] = {
    {"rounds", "the most rounds of replies in one game", MOSCHED_OPTION_INTEGER, "1000",
     .high = 1e9},
    POSTED("time_price", "of each second that a task adds to the makespan"),
    POSTED("congestion_price", "of a second on a node, for each second of its other work"),
    POSTED("energy_price", "of a joule"),
    POSTED("risk_price", "of an expected fault"),
    POSTED("money_price", "of a unit of cost"),
    {"target", "with posted prices, the makespan up to which time is free", MOSCHED_OPTION_DURATION,
     .high = 1e30},
    MS_PATIENT_WITHOUT_PRESET,
};

typedef struct search {
    ms_contest contest;
    ms_task_game games[MS_MATCHES]; /* by court */
    size_t rounds;
    const ms_tariff *posted; /* NULL if the prices are swept */
    ms_individual seed;      /* the nearest to the limits, in case no equilibrium keeps them */
} search;

static double posted_price(const mosched_options *options, const char *name, bool *any) {
    const double price = mosched_options_number(options, name, NAN);
    *any = *any || !isnan(price);
    return isnan(price) ? 0 : price;
}

static mosched_status read_options(search *s, mosched_run *run, mosched_error *error) {
    const mosched_options *options = mosched_run_options(run);
    ms_tariff *t = mosched_run_alloc(run, 1, ms_tariff_size(mosched_run_problem(run)));
    bool any = false;
    MS_TRY(t ? MOSCHED_OK : MS_NO_MEMORY(error));
    t->time = posted_price(options, "time_price", &any);
    t->congestion = posted_price(options, "congestion_price", &any);
    t->terms[MS_TERM_ENERGY] = posted_price(options, "energy_price", &any);
    t->terms[MS_TERM_HAZARD] = posted_price(options, "risk_price", &any);
    t->terms[MS_TERM_MONEY] = posted_price(options, "money_price", &any);
    s->posted = any ? t : NULL;
    s->rounds = (size_t)mosched_options_number(options, "rounds", 0);
    t->target = posted_price(options, "target", &any);
    if (any && !s->posted) {
        mosched_run_warn(run, "target counts only with posted prices, such as a time_price; to "
                              "limit the makespan, set a deadline");
    } else if (any && t->time == 0) {
        mosched_run_warn(run, "with no time_price, the tasks do not mind the makespan");
    }
    return MOSCHED_OK;
}

/* Sets the trial's prices, and the plan that its game starts from. */
static void open_game(const search *s, ms_match *m, ms_bills *bills) {
    const ms_elite *elite = &s->contest.elite;
    ms_tariff *tariff = ms_notes_of(&m->trial);
    const bool drawn =
        elite->count == 0 || m->number < FIRST_DRAWS || ms_chance(&m->random, NEW_PRICES);
    if (!drawn) {
        ms_individual_copy(elite, &m->trial, ms_match_pick(m));
    }
    if (s->posted) {
        memcpy(tariff, s->posted, ms_tariff_size(elite->setting->problem));
    } else if (drawn) {
        ms_tariff_draw(elite->setting, &m->random, tariff);
    } else {
        ms_tariff_nudge(elite->setting, &m->trial.metrics, &m->random, tariff);
    }
    if (drawn || ms_chance(&m->random, NEW_PLAN)) {
        ms_open_afresh(bills, tariff, &m->random, m->trial.plan);
        return;
    }
    if (s->posted || ms_chance(&m->random, SHAKEN_PLAN)) {
        ms_mutate(&m->court->breeder, &m->random, m->trial.plan);
    }
    ms_open_from(bills, tariff, &m->random, m->trial.plan);
}

static void settle(const search *s, ms_task_game *game, size_t rounds, ms_individual *individual) {
    *ms_certificate_of(individual) =
        ms_task_game_settle(game, ms_notes_of(individual), rounds,
                            mosched_run_effort(s->contest.run), individual->plan);
}

static void play(void *context, ms_match *m) {
    search *s = context;
    ms_task_game *game = &s->games[m->court->number];
    ms_tariff *tariff = ms_notes_of(&m->trial);
    open_game(s, m, &game->bills);
    for (;;) {
        settle(s, game, s->rounds, &m->trial);
        ms_match_score(m);
        /* A game that the clock cut short must not displace an equilibrium. */
        if (ms_certificate_of(&m->trial)->standing == MOSCHED_EQUILIBRIUM ||
            ms_contest_left(&s->contest) || s->contest.elite.count == 0) {
            ms_match_submit(m);
        }
        if (m->trial.score.violation == 0 || s->posted || !ms_match_goes_on(m)) {
            return;
        }
        ms_tariff_tighten(&s->contest.setting, &m->trial.metrics, &m->random, tariff);
        ms_open_from(&game->bills, tariff, &m->random, m->trial.plan);
    }
}

/* The seed's certificate is for the prices that came nearest to the limits. */
static mosched_status propose_seed(search *s, mosched_error *error) {
    const ms_contest *c = &s->contest;
    const ms_tariff *nearest = c->elite.count ? ms_notes_of(c->elite.members) : s->posted;
    if (nearest) {
        memcpy(ms_notes_of(&s->seed), nearest, ms_tariff_size(c->setting.problem));
    } else {
        mosched_random random = mosched_random_derived(mosched_run_seed(c->run), 1, 0);
        ms_tariff_draw(&c->setting, &random, ms_notes_of(&s->seed));
    }
    settle(s, s->games, 0, &s->seed);
    mosched_run_warn(c->run, "%s, so it gives a list schedule",
                     c->elite.count ? "no game ended within the limits"
                                    : "the effort was too little for a game");
    return ms_contest_propose(c, &s->seed, error);
}

/* Of one round of replies, as pace.h counts it. */
static double work_of_round(const mosched_problem *problem) {
    double work = TASK_WORK;
    for (size_t node = 0; node < ms_node_count(problem); node++) {
        work += problem->tables.nodes[node].is_shared ? SHARED_NODE_WORK : NODE_WORK;
    }
    return work * (double)ms_task_count(problem);
}

/* Small graphs' games are short, and an effort that was given is the user's own choice. */
static bool may_be_refused(const mosched_run *run) {
    return ms_task_count(mosched_run_problem(run)) > FEW_TASKS && ms_run_has_default_effort(run);
}

static mosched_status afford(mosched_run *run, double rounds_in_game, mosched_error *error) {
    const ms_pace pace = {run, "every task looks at every node in each of a game's many rounds",
                          .advice = "use bargaining, set 'seconds' or 'evaluations'",
                          .is_vague = true};
    const double games = (double)mosched_effort_left(mosched_run_effort(run));
    return ms_pace_afford(&pace, games * rounds_in_game * work_of_round(mosched_run_problem(run)),
                          error);
}

/* The mean, over the games that a second of work allows. It differs tenfold with the graph's shape.
 * They are played on the side, and leave no trace. */
static double sample_rounds(search *s) {
    ms_match *m = s->contest.matches;
    const double most = SAMPLE_WORK / work_of_round(s->contest.setting.problem);
    double rounds = 0;
    m->court = s->contest.courts;
    for (m->number = 0; m->number < MS_MATCHES && rounds < most; m->number++) {
        m->random = mosched_random_derived(0, 0, m->number);
        open_game(s, m, &s->games->bills);
        rounds += LEAST_ROUNDS;
        for (size_t i = 0; i < s->rounds && rounds < most &&
                           ms_task_game_round(s->games, ms_notes_of(&m->trial), m->trial.plan);
             i++) {
            rounds++;
        }
    }
    return rounds / (double)m->number;
}

static mosched_status sweep_prices(search *s, mosched_run *run, mosched_error *error) {
    ms_contest *c = &s->contest;
    MS_TRY(may_be_refused(run) ? afford(run, LEAST_ROUNDS, error) : MOSCHED_OK);
    MS_TRY(read_options(s, run, error));
    MS_TRY(ms_contest_open(c, run, ms_tariff_size(mosched_run_problem(run)), 1, error));
    for (size_t i = 0; i < c->threads; i++) {
        s->games[i] = ms_task_game_create(&c->setting, &c->courts[i].arena);
    }
    ms_individual_create(&c->elite, &s->seed);
    MS_TRY(ms_contest_check_memory(c, error));
    ms_individual_copy(&c->elite, &s->seed, &c->elite.members[c->elite.best_in[0]]);
    c->elite.count = 0;
    MS_TRY(may_be_refused(run) ? afford(run, sample_rounds(s), error) : MOSCHED_OK);
    for (uint64_t left = 0; (left = ms_contest_left(c));) {
        MS_TRY(ms_contest_play(c, play, s, GAMES_IN_MATCH, left, error));
    }
    if (c->elite.count == 0 || s->seed.score.violation < c->elite.members->score.violation) {
        return propose_seed(s, error);
    }
    ms_elite_thin(&c->elite, ms_points_wanted(run));
    return ms_contest_propose_elite(c, error);
}

static mosched_status schedule(mosched_run *run, mosched_error *error) {
    search *s = MS_RUN_NEW(run, search, 1);
    MS_TRY(s ? MOSCHED_OK : MS_NO_MEMORY(error));
    ms_run_certify_any_room(run); /* the bills are always those of the middle temperature */
    const mosched_status status = sweep_prices(s, run, error);
    ms_contest_close(&s->contest);
    return status;
}

const mosched_scheduler ms_best_response = {
    .descriptor = {MOSCHED_SCHEDULER("best-response",
                                     MOSCHED_FEATURE_GRAPHS | MOSCHED_FEATURE_SEARCH),
                   .summary = "equilibria of selfish tasks, as the prices are swept; a front",
                   MOSCHED_OPTIONS(OPTIONS)},
    .schedule = schedule,
    .evaluations = USUAL_GAMES,
};
