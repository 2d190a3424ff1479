/* A Nash genetic algorithm, after Sefrioui and Périaux (2000): one population for each objective,
 * which owns part of the decisions and replies to the others' best.
 *
 * One such game ends in one point, which is seldom efficient. So this plays many short ones, from
 * different plans and with different shares, and keeps the best of all that they score. The last of
 * the effort goes to the certificates: each player looks for a deviation from each point. */
#include "core/pareto/effort.h"
#include "game/builtins.h"
#include "game/optimizers/players.h"
#include "schedulers/search/seeding.h"
#include "schedulers/toolkit/deadline.h"
#include "schedulers/toolkit/list_run.h"

#define NEW_PLAN 0.2 /* the chance that a later game starts from a seed */
#define PLAYING 0.9  /* the share of the effort; the rest is for the certificates */
#define ROUNDING 1e-12

enum { FIRST_SEEDS = 200 };

static const mosched_option OPTIONS[] = {
    {"population", "the size of each player's population", MOSCHED_OPTION_INTEGER, "6", .low = 2,
     .high = 1000},
    {"generations", "the most in one game", MOSCHED_OPTION_INTEGER, "3", .low = 1, .high = 1e6},
};

typedef struct search {
    ms_contest contest;
    ms_players players[MS_MATCHES]; /* by court */
    size_t generations;
    uint64_t first_audit; /* its match's number */
} search;

static void start_game(const search *s, ms_match *m) {
    const ms_setting *setting = &s->contest.setting;
    const bool fresh = m->number < FIRST_SEEDS || ms_chance(&m->random, NEW_PLAN);
    if (fresh) {
        const ms_weights weights = ms_random_weights(setting->problem, &setting->heft, &m->random);
        memcpy(m->trial.plan, ms_list_greedy(&m->court->listing, &weights),
               setting->tasks * sizeof *m->trial.plan);
    } else {
        ms_individual_copy(&s->contest.elite, &m->trial, ms_match_pick(m));
    }
    ms_shares *shares = ms_notes_of(&m->trial);
    for (size_t k = 0; k < setting->problem->objective_count; k++) {
        shares->weights[k] = -ms_log(1 - mosched_random_unit(&m->random));
    }
    if (fresh) {
        ms_match_score(m);
        ms_match_submit(m);
    }
}

static bool is_time_to_play(const ms_contest *c) {
    const mosched_effort *effort = mosched_run_effort(c->run);
    return ms_effort_elapsed(effort) < PLAYING * (effort->seconds - effort->reserve);
}

static void play(void *context, ms_match *m) {
    search *s = context;
    ms_players *players = &s->players[m->court->number];
    const size_t count = s->contest.setting.problem->objective_count;
    const size_t first = ms_below(&m->random, count);
    start_game(s, m);
    ms_players_seat(players, m, ms_notes_of(&m->trial));
    size_t content = 0; /* the players in a row that found nothing better */
    const size_t turns = s->generations * count;
    for (size_t turn = 0; turn < turns && content < count && is_time_to_play(&s->contest); turn++) {
        content = ms_players_breed(players, (first + turn) % count, true, m) > 0 ? 0 : content + 1;
    }
    /* A point is audited under the shares at which a game came to rest there, if one did. */
    m->supersedes = content == count;
    m->trial.score = players->score;
    m->trial.metrics = players->metrics;
}

/* The most that a player finds with the match's evaluations, bar those that it must `leave`. */
static double look_for_gain(ms_players *players, size_t seat, size_t leave, ms_match *m) {
    const ms_score before = players->score;
    const size_t had = m->left;
    m->left -= leave;
    while (ms_match_goes_on(m)) {
        ms_players_breed(players, seat, false, m);
    }
    m->left += leave;
    return m->left < had
               ? ms_player_gain(players->players[seat].objective, &before, &players->score)
               : NAN;
}

static void audit(void *context, ms_match *m) {
    search *s = context;
    const ms_elite *elite = &s->contest.elite;
    ms_individual *point = &elite->members[m->number - s->first_audit];
    ms_players *players = &s->players[m->court->number];
    double max_gain = NAN;
    bool complete = true;
    for (size_t seat = 0; seat < elite->dimensions; seat++) {
        const size_t share = m->left / (elite->dimensions - seat);
        ms_individual_copy(elite, &m->trial, point);
        ms_players_seat(players, m, ms_notes_of(point));
        const bool few = ms_players_deviations(players, seat) <= (double)share;
        const double gain = few ? ms_players_try_all(players, seat, m)
                                : look_for_gain(players, seat, m->left - share, m);
        complete = complete && few && !isnan(gain);
        max_gain = fmax(max_gain, gain);
    }
    *ms_certificate_of(point) = (mosched_certificate){
        complete && max_gain <= ROUNDING ? MOSCHED_EQUILIBRIUM : MOSCHED_UNSETTLED, max_gain};
}

static mosched_status certify(search *s, mosched_error *error) {
    ms_contest *c = &s->contest;
    const mosched_effort *effort = mosched_run_effort(c->run);
    ms_elite_thin(&c->elite, ms_points_wanted(c->run));
    for (size_t i = 0; i < c->elite.count; i++) {
        *ms_certificate_of(&c->elite.members[i]) = (mosched_certificate){MOSCHED_UNSETTLED, NAN};
    }
    /* With a time limit, the evaluations that fit follow from those that were made. */
    const double fitting =
        isfinite(effort->seconds) ? (double)effort->spent * (1 - PLAYING) : INFINITY;
    const double left = ms_min((double)ms_contest_left(c), fitting);
    const size_t each = (size_t)(left / (double)c->elite.count);
    s->first_audit = c->played;
    for (size_t done = 0; each && done < c->elite.count; done += MS_MATCHES) {
        MS_TRY(ms_contest_play(c, audit, s, each, each * (c->elite.count - done), error));
    }
    return ms_contest_propose_elite(c, error);
}

/* The evaluations that are left for playing. */
static uint64_t left_to_play(const ms_contest *c) {
    const mosched_effort *effort = mosched_run_effort(c->run);
    const uint64_t kept = (uint64_t)((double)effort->allowed * (1 - PLAYING));
    const uint64_t left = ms_contest_left(c);
    return is_time_to_play(c) && left > kept ? left - kept : 0;
}

static mosched_status rank_tasks(mosched_run *run, size_t **places, mosched_error *error) {
    const size_t tasks = ms_task_count(mosched_run_problem(run));
    double *lengths = MS_RUN_NEW(run, double, tasks);
    ms_keyed *keys = MS_RUN_NEW(run, ms_keyed, 2 * tasks);
    *places = MS_RUN_NEW(run, size_t, tasks);
    MS_TRY(lengths && keys && *places
               ? mosched_path_lengths(mosched_run_problem(run), lengths, error)
               : MS_NO_MEMORY(error));
    for (size_t task = 0; task < tasks; task++) {
        keys[task] = (ms_keyed){-lengths[task], task};
    }
    ms_sort_keyed(keys, keys + tasks, tasks);
    for (size_t i = 0; i < tasks; i++) {
        (*places)[keys[i].index] = i;
    }
    return MOSCHED_OK;
}

static mosched_status evolve(search *s, mosched_run *run, mosched_error *error) {
    const mosched_options *options = mosched_run_options(run);
    const size_t population = (size_t)mosched_options_number(options, "population", 0);
    ms_contest *c = &s->contest;
    size_t *places = NULL;
    s->generations = (size_t)mosched_options_number(options, "generations", 0);
    MS_TRY(rank_tasks(run, &places, error));
    MS_TRY(ms_contest_open(c, run, sizeof(ms_shares), 1, error));
    for (size_t i = 0; i < c->threads; i++) {
        s->players[i] = ms_players_create(&c->setting, places, population, &c->courts[i].arena);
    }
    MS_TRY(ms_contest_check_memory(c, error));
    const size_t in_game = 1 + s->generations * c->elite.dimensions * (population - 1);
    for (uint64_t left = 0; (left = left_to_play(c));) {
        MS_TRY(ms_contest_play(c, play, s, in_game, left, error));
    }
    return certify(s, error);
}

static mosched_status schedule(mosched_run *run, mosched_error *error) {
    search *s = MS_RUN_NEW(run, search, 1);
    MS_TRY(s ? MOSCHED_OK : MS_NO_MEMORY(error));
    const mosched_status status = evolve(s, run, error);
    ms_contest_close(&s->contest);
    return status;
}

const mosched_scheduler ms_nash_ga = {
    .descriptor = {MOSCHED_SCHEDULER("nash-ga", MOSCHED_FEATURE_GRAPHS | MOSCHED_FEATURE_SEARCH),
                   .summary = "a population for each objective, replying to the others; a front",
                   MOSCHED_OPTIONS(OPTIONS)},
    .schedule = schedule,
};
