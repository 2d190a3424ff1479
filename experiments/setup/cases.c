/* An experiment's cases, and their problems. */
#include "core/base/bounds.h"
#include "core/model/problem.h"
#include "experiments/setup/run_inputs.h"

static mosched_status set_goal(const ms_case *c, mosched_problem *problem, mosched_error *error) {
    const ms_goal *goal = c->goal;
    MS_TRY(ms_error_locate(
        error,
        mosched_problem_set_objectives(problem, goal->objectives, goal->objective_count, error),
        goal->objectives_place));
    for (size_t i = 0; i < MS_LIMIT_COUNT; i++) {
        MS_TRY(mosched_problem_set_limit(problem, MS_LIMITS[i].metric, c->limits[i], error));
    }
    return MOSCHED_OK;
}

mosched_status ms_case_problem(const ms_case *c, mosched_problem **problem, mosched_error *error) {
    MS_TRY(mosched_problem_create(c->workload->graph, c->platform->platform, NULL, problem, error));
    const mosched_status status = set_goal(c, *problem, error);
    if (status != MOSCHED_OK) {
        mosched_problem_free(*problem);
        *problem = NULL;
    }
    return status;
}

static mosched_status prepare(ms_case *c, mosched_problem *problem, mosched_error *error) {
    MS_TRY(set_goal(c, problem, error)); /* for the objectives, which decide what gets measured */
    MS_TRY(ms_limits_resolve(problem, c->goal->limits, c->limits, &c->heft, error));
    MS_TRY(set_goal(c, problem, error));
    memcpy(c->objectives, problem->objectives, sizeof c->objectives);
    c->digest = ms_digest_start();
    ms_problem_digest(problem, &c->digest);
    return MOSCHED_OK;
}

static mosched_status add_cases(ms_experiment *e, const ms_workload_choice *workload,
                                const ms_platform_choice *platform, mosched_notes *notes,
                                mosched_error *error) {
    mosched_problem *problem = NULL;
    mosched_status status =
        mosched_problem_create(workload->graph, platform->platform, notes, &problem, error);
    for (size_t i = 0; i < e->goals.count && status == MOSCHED_OK; i++) {
        ms_case c = {.workload = workload, .platform = platform, .goal = &e->goals.items[i]};
        status = prepare(&c, problem, error);
        if (status == MOSCHED_OK) {
            status = ms_case_hash_inputs(e, &c, error);
        }
        if (status == MOSCHED_OK && !MS_PUSH(e->cases, c)) {
            status = MS_NO_MEMORY(error);
        }
    }
    mosched_problem_free(problem);
    return status;
}

static mosched_status count_runs(ms_experiment *e, size_t platforms, mosched_error *error) {
    double repeats = 0;
    for (size_t i = 0; i < e->goals.count; i++) {
        repeats += (double)e->goals.items[i].repeats;
    }
    const double per_scheduler = (double)e->workloads.count * (double)platforms * repeats;
    const double runs = per_scheduler * (double)e->schedulers.count;
    if (fmax(runs, per_scheduler) > MS_MAX_RUNS) {
        return MS_BAD(error, e->resolved.place,
                      "the experiment has too many runs, %s: the limit is %d",
                      ms_exact(fmax(runs, per_scheduler)).text, MS_MAX_RUNS);
    }
    e->run_count = (size_t)runs;
    return MOSCHED_OK;
}

mosched_status ms_cases_prepare(ms_experiment *experiment, mosched_notes *notes,
                                mosched_error *error) {
    const bool own_platforms = experiment->workloads.items[0].platform != MS_NONE;
    const size_t platforms = own_platforms ? 1 : experiment->platforms.count;
    MS_TRY(count_runs(experiment, platforms, error));
    for (size_t i = 0; i < experiment->workloads.count; i++) {
        const ms_workload_choice *workload = &experiment->workloads.items[i];
        for (size_t j = 0; j < platforms; j++) {
            MS_TRY(add_cases(experiment, workload,
                             &experiment->platforms.items[own_platforms ? workload->platform : j],
                             notes, error));
        }
    }
    return MOSCHED_OK;
}
