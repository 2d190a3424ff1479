/* An experiment's cases, and their problems. */
#include <stdlib.h>

#include "core/base/bounds.h"
#include "core/batch/foresight.h"
#include "core/batch/replay.h"
#include "experiments/setup/errands.h"
#include "experiments/setup/market.h"
#include "experiments/setup/reference.h"
#include "experiments/setup/run_inputs.h"

static mosched_status set_goal(const ms_case *c, mosched_problem *problem, mosched_error *error) {
    const ms_goal *goal = c->goal;
    MS_TRY(ms_error_locate(
        error,
        mosched_problem_set_objectives(problem, goal->objectives, goal->objective_count, error),
        goal->objectives_place));
    for (size_t i = 0; i < (problem->log ? MS_LIMIT_COUNT : MS_GRAPH_LIMIT_COUNT); i++) {
        MS_TRY(mosched_problem_set_limit(problem, MS_LIMITS[i].metric, c->limits[i], error));
    }
    return MOSCHED_OK;
}

static mosched_status create_problem(const ms_case *c, mosched_notes *notes,
                                     mosched_problem **problem, mosched_error *error) {
    const mosched_platform *platform = c->platform->platform;
    return c->workload->log
               ? mosched_problem_create_batch(c->workload->log, platform, notes, problem, error)
               : mosched_problem_create(c->workload->graph, platform, notes, problem, error);
}

mosched_status ms_case_problem(const ms_case *c, mosched_problem **problem, mosched_error *error) {
    MS_TRY(create_problem(c, NULL, problem, error));
    const mosched_status status = set_goal(c, *problem, error);
    if (status != MOSCHED_OK) {
        mosched_problem_free(*problem);
        *problem = NULL;
    }
    return status;
}

static mosched_status resolve_for_log(const ms_experiment *e, ms_case *c,
                                      const mosched_problem *problem, mosched_error *error) {
    c->jobs = problem->batch.job_count;
    for (size_t i = 0; i < MS_LIMIT_COUNT; i++) {
        if (c->goal->limits[i].form == MS_LIMIT_TIMES && !c->has_reference) {
            MS_TRY(ms_reference_simulate(e, problem, c, error));
        }
    }
    return ms_limits_resolve_for_log(c->goal->limits, &c->reference, c->limits, error);
}

/* Such as a node type that the platform lacks. */
static mosched_status check_batch_options(const ms_experiment *e, const mosched_problem *problem,
                                          mosched_error *error) {
    for (size_t i = 0; i < e->schedulers.count; i++) {
        const ms_scheduler_choice *scheduler = &e->schedulers.items[i];
        if (ms_is_batch(scheduler->options->descriptor)) {
            MS_TRY(ms_error_locate(error, ms_batch_check(problem, scheduler->options, error),
                                   scheduler->place));
        }
    }
    return MOSCHED_OK;
}

/* A user's budget was settled before the market, and is not worked out again on its share. */
static mosched_status prepare(const ms_experiment *e, ms_case *c, const ms_user *user,
                              mosched_problem *problem, mosched_error *error) {
    MS_TRY(set_goal(c, problem, error)); /* for the objectives, which decide what gets measured */
    c->has_reference = c->has_reference || !problem->log;
    MS_TRY(problem->log
               ? resolve_for_log(e, c, problem, error)
               : ms_limits_resolve(problem, c->goal->limits, c->limits, &c->reference, error));
    c->limits[MS_LIMIT_BUDGET] = user ? user->budget : c->limits[MS_LIMIT_BUDGET];
    MS_TRY(set_goal(c, problem, error));
    memcpy(c->objectives, problem->objectives, sizeof c->objectives);
    MS_TRY(ms_ideal_times_of(problem, &c->ideal, error));
    c->digest = ms_digest_start();
    ms_problem_digest(problem, &c->digest);
    c->details = problem->log ? ms_log_hash_details(problem->log) : (ms_hash){{0}};
    return check_batch_options(e, problem, error);
}

/* The cases of one workload, platform and pricing. */
typedef struct lister {
    ms_experiment *e;
    mosched_notes *notes;
    const ms_workload_choice *workload;
    const ms_platform_choice *listed;
    const ms_pricing *pricing;
    const ms_platform_choice *unpriced; /* the listed one, with the pricing's sweeps */
    mosched_problem *problem;           /* of the last case, for the next to use if it can */
    ms_case *cases; /* its place among the experiment's, with room for one for each goal */
    size_t count;
} lister;

typedef MS_ARRAY(lister) listers;

/* Leaves the platform NULL for a stranded user. */
static mosched_status apply_market(const lister *l, ms_case *c, const ms_user **user,
                                   mosched_error *error) {
    ms_market *market = NULL;
    MS_TRY(ms_market_for(l->e, l->listed, l->pricing, c->goal, &market, error));
    *user = ms_user_of(market, l->e, l->workload);
    if (*user) {
        ms_goal *own = ms_arena_copy(&l->e->arena, c->goal, 1, sizeof *own);
        if (!own) {
            return MS_NO_MEMORY(error);
        }
        own->limits[MS_LIMIT_BUDGET] = (*user)->budget_rule;
        c->goal = own;
    }
    return ms_market_offer(l->e, market, l->workload, l->notes, &c->platform, error);
}

/* Before any run starts, since a run's own warnings show only once it has ended. */
static mosched_status foresee(const lister *l, mosched_error *error) {
    for (size_t i = 0; l->problem->log && i < l->e->schedulers.count; i++) {
        const ms_scheduler_choice *scheduler = &l->e->schedulers.items[i];
        if (ms_is_batch(scheduler->options->descriptor)) {
            MS_TRY(ms_batch_foresee(l->problem, scheduler->options, scheduler->place, l->notes,
                                    error));
        }
    }
    return MOSCHED_OK;
}

static mosched_status add_case(lister *l, const ms_goal *goal, mosched_error *error) {
    ms_case c = {.workload = l->workload, .platform = l->unpriced, .goal = goal};
    const ms_user *user = NULL;
    MS_TRY(l->pricing->game ? apply_market(l, &c, &user, error) : MOSCHED_OK);
    if (!c.platform) {
        return MOSCHED_OK;
    }
    if (!l->problem || l->problem->platform != c.platform->platform) {
        mosched_problem_free(l->problem);
        MS_TRY(create_problem(&c, l->notes, &l->problem, error));
    }
    if (l->problem->log && (l->count || l->e->cases.count)) {
        ms_reference_share(
            l->count ? &l->cases[l->count - 1] : &l->e->cases.items[l->e->cases.count - 1], &c);
    }
    MS_TRY(prepare(l->e, &c, user, l->problem, error));
    MS_TRY(goal == l->e->goals.items ? foresee(l, error) : MOSCHED_OK);
    MS_TRY(ms_case_hash_inputs(l->e, &c, error));
    l->cases[l->count++] = c;
    return MOSCHED_OK;
}

static mosched_status make_cases(void *context, size_t index, mosched_notes *notes,
                                 mosched_error *error) {
    lister *l = &((listers *)context)->items[index];
    mosched_status status = MOSCHED_OK;
    l->notes = notes;
    l->cases = &l->e->cases.items[index * l->e->goals.count];
    for (size_t i = 0; i < l->e->goals.count && status == MOSCHED_OK; i++) {
        status = add_case(l, &l->e->goals.items[i], error);
    }
    mosched_problem_free(l->problem);
    return status;
}

/* Closes the gaps that stranded users leave. */
static mosched_status take_cases(void *context, size_t index, mosched_error *error) {
    const lister *l = &((listers *)context)->items[index];
    (void)error;
    for (size_t i = 0; i < l->count; i++) {
        l->e->run_count += l->e->schedulers.count * l->cases[i].goal->repeats;
        l->e->cases.items[l->e->cases.count++] = l->cases[i];
    }
    return MOSCHED_OK;
}

/* Otherwise they have markets, a log's reference or the list of input files in common. */
static bool cases_are_independent(const ms_experiment *e) {
    bool independent = !ms_is_on_logs(e);
    for (size_t i = 0; i < e->pricings.count; i++) {
        independent = independent && !e->pricings.items[i].game;
    }
    for (size_t i = 0; i < e->schedulers.count; i++) {
        independent = independent && !ms_options_name_files(e->schedulers.items[i].options);
    }
    return independent;
}

static mosched_status add_lister(lister l, listers *all, mosched_error *error) {
    l.unpriced = l.listed;
    if (l.pricing->swept) {
        ms_platform_choice unpriced = *l.listed;
        unpriced.choice.swept =
            ms_swept_join(&l.e->arena, unpriced.choice.swept, "", l.pricing->swept);
        l.unpriced = ms_arena_copy(&l.e->arena, &unpriced, 1, sizeof unpriced);
    }
    return !l.e->arena.failed && MS_PUSH(*all, l) ? MOSCHED_OK : MS_NO_MEMORY(error);
}

static mosched_status check_size(const ms_experiment *e, size_t platforms, mosched_error *error) {
    double repeats = 0;
    for (size_t i = 0; i < e->goals.count; i++) {
        repeats += (double)e->goals.items[i].repeats;
    }
    double pairs = 0;
    for (size_t i = 0; i < e->workloads.count; i++) {
        pairs += e->workloads.items[i].made_for == MS_NONE ? (double)platforms : 1;
    }
    const double per_scheduler = pairs * (double)e->pricings.count * repeats;
    const double runs = per_scheduler * (double)e->schedulers.count;
    if (fmax(runs, per_scheduler) > MS_MAX_RUNS) {
        return MS_BAD(error, e->resolved.place,
                      "the experiment has too many runs, %s: the limit is %d",
                      ms_exact(fmax(runs, per_scheduler)).text, MS_MAX_RUNS);
    }
    return MOSCHED_OK;
}

static mosched_status check_any_case(const ms_experiment *e, mosched_error *error) {
    if (e->cases.count) {
        return MOSCHED_OK;
    }
    return MS_FAIL(error, MOSCHED_FAILED, e->pricings.items->document.place,
                   "there is nothing to schedule; 'mosched price' shows what each user's budget "
                   "makes a node worth, and who won the nodes");
}

static mosched_status add_listers(ms_experiment *experiment, listers *all, mosched_error *error) {
    const bool own_platforms = experiment->workloads.items[0].platform != MS_NONE;
    const size_t platforms =
        experiment->platforms.count / (own_platforms ? experiment->workloads.count : 1);
    const size_t pricings = experiment->pricings.count;
    MS_TRY(check_size(experiment, platforms, error));
    for (size_t i = 0; i < experiment->workloads.count; i++) {
        lister l = {.e = experiment, .workload = &experiment->workloads.items[i]};
        for (size_t j = 0; ms_is_chosen(experiment, l.workload) && j < platforms * pricings; j++) {
            l.listed = &experiment->platforms
                            .items[(own_platforms ? l.workload->platform : 0) + j / pricings];
            l.pricing = &experiment->pricings.items[j % pricings];
            MS_TRY(ms_is_made_for(experiment, l.workload, l.listed) ? add_lister(l, all, error)
                                                                    : MOSCHED_OK);
        }
    }
    return MS_RESERVE(experiment->cases, all->count * experiment->goals.count)
               ? MOSCHED_OK
               : MS_NO_MEMORY(error);
}

mosched_status ms_cases_prepare(ms_experiment *experiment, size_t threads, mosched_notes *notes,
                                mosched_error *error) {
    listers all = {0};
    mosched_status status = add_listers(experiment, &all, error);
    if (status == MOSCHED_OK) {
        const ms_errands errands = {all.count, cases_are_independent(experiment) ? threads : 1,
                                    make_cases, take_cases, &all};
        status = ms_errands_run(&errands, notes, error);
    }
    free(all.items);
    return status == MOSCHED_OK ? check_any_case(experiment, error) : status;
}
