#include "schedulers/toolkit/run.h"

#include "core/model/options.h"
#include "core/model/schedule.h"
#include "core/pareto/effort.h"
#include "mosched/scheduler.h"
#include "schedulers/toolkit/front.h"
#include "schedulers/toolkit/slack.h"

struct mosched_run {
    ms_arena arena;
    const mosched_problem *problem;
    mosched_options *options; /* a copy, which notes a stray name */
    ms_stray_name stray;
    mosched_settings settings;
    mosched_effort effort;
    mosched_evaluator *evaluator;
    mosched_builder *builder;
    mosched_front *front;
    uint64_t proposals;
    bool certifies_any_room;
    mosched_error refusal; /* the first, which a scheduler may have ignored */
};

static const mosched_scheduler *scheduler_of(const mosched_run *run) {
    return (const mosched_scheduler *)run->options->descriptor;
}

void *mosched_run_context(const mosched_run *run) {
    return scheduler_of(run)->context;
}

const mosched_problem *mosched_run_problem(const mosched_run *run) {
    return run->problem;
}

const mosched_options *mosched_run_options(const mosched_run *run) {
    return run->options;
}

uint64_t mosched_run_seed(const mosched_run *run) {
    return run->settings.seed;
}

size_t mosched_run_threads(const mosched_run *run) {
    return run->settings.threads;
}

size_t mosched_run_points(const mosched_run *run) {
    return run->front->points;
}

mosched_effort *mosched_run_effort(mosched_run *run) {
    return &run->effort;
}

mosched_builder *mosched_run_builder(mosched_run *run) {
    return run->builder;
}

mosched_evaluator *mosched_run_evaluator(mosched_run *run) {
    return run->evaluator;
}

void *mosched_run_alloc(mosched_run *run, size_t count, size_t size) {
    return ms_arena_alloc(&run->arena, count, size);
}

void mosched_run_warn(mosched_run *run, const char *format, ...) {
    va_list values;
    va_start(values, format);
    run->arena.failed |= !ms_note_limited(run->front->notes, format, values);
    va_end(values);
}

/* A certificate is for the schedule that was proposed, so it lapses if that changes. */
static mosched_status reclaim(mosched_run *run, mosched_schedule *schedule,
                              mosched_certificate *certificate, mosched_error *error) {
    if (!mosched_options_flag(run->options, MS_RECLAIM_SLACK) ||
        schedule->problem != run->problem) {
        return MOSCHED_OK;
    }
    if (certificate->standing != MOSCHED_NO_GAME) {
        mosched_run_warn(run, "with " MS_RECLAIM_SLACK ", the points are no longer the game's own");
        *certificate = MS_NO_CERTIFICATE;
    }
    return ms_reclaim_slack(schedule, run->evaluator, error);
}

/* Takes over the schedule. */
static mosched_status keep(mosched_run *run, mosched_schedule *schedule,
                           mosched_certificate certificate, mosched_error *error) {
    const mosched_metrics *metrics = NULL;
    mosched_status status = reclaim(run, schedule, &certificate, error);
    if (status == MOSCHED_OK) {
        status = mosched_evaluate(run->evaluator, schedule, &metrics, error);
    }
    if (status != MOSCHED_OK) {
        mosched_schedule_free(schedule);
        return status;
    }
    return ms_front_add(run->front, schedule, metrics, certificate, error);
}

/* From the middle outward, so that the middle stays where the temperature changes no objective.
 * A game was played at the middle, and at another temperature a player may gain. */
static mosched_status keep_in_each_room(mosched_run *run, const mosched_schedule *schedule,
                                        mosched_certificate certificate, mosched_error *error) {
    static const double genes[MS_ROOMS_TRIED] = {MS_MIDDLE_ROOM, 0.375, 0.625, 0.25, 0.75,
                                                 0.125,          0.875, 0,     1};
    for (size_t i = 0; i < MS_COUNT(genes); i++) {
        mosched_schedule *copy = NULL;
        MS_TRY(mosched_schedule_copy(schedule, &copy, error));
        copy->room_temperature = ms_room_pick(&schedule->problem->platform->room, genes[i]);
        const bool holds = run->certifies_any_room || certificate.standing == MOSCHED_NO_GAME ||
                           copy->room_temperature == run->problem->platform->room.temperature;
        MS_TRY(keep(run, copy, holds ? certificate : (mosched_certificate){MOSCHED_UNSETTLED, NAN},
                    error));
    }
    return MOSCHED_OK;
}

/* Takes over the schedule. `status` says whether it could be made, and `cause` why not. */
static mosched_status adopt(mosched_run *run, mosched_schedule *schedule,
                            mosched_certificate certificate, mosched_status status,
                            mosched_error *cause, mosched_error *error) {
    if (status != MOSCHED_OK) {
        mosched_schedule_free(schedule);
    } else if (ms_room_is_searched(&run->problem->platform->room) &&
               isnan(schedule->room_temperature)) {
        status = keep_in_each_room(run, schedule, certificate, cause);
        mosched_schedule_free(schedule);
    } else {
        status = keep(run, schedule, certificate, cause);
    }
    run->proposals += status == MOSCHED_OK;
    if (status == MOSCHED_OK) {
        return MOSCHED_OK;
    }
    if (run->refusal.status == MOSCHED_OK) {
        ms_error_set(&run->refusal, status, MS_NOWHERE, "%s%s",
                     status == MOSCHED_INVALID_SCHEDULE ? "its schedule is invalid: " : "",
                     cause->message);
    }
    return MS_FAIL(error, status, MS_NOWHERE, "%s", cause->message);
}

mosched_status mosched_run_propose(mosched_run *run, const mosched_schedule *schedule,
                                   mosched_error *error) {
    mosched_error cause;
    mosched_schedule *copy = NULL;
    const mosched_status status = mosched_schedule_copy(schedule, &copy, &cause);
    return adopt(run, copy, MS_NO_CERTIFICATE, status, &cause, error);
}

static mosched_status check_certificate(mosched_certificate *certificate, mosched_error *error) {
    const double gain = certificate->max_gain;
    const bool measured = isfinite(gain) && gain >= 0;
    if (certificate->standing == MOSCHED_NO_GAME) {
        *certificate = MS_NO_CERTIFICATE;
        return MOSCHED_OK;
    }
    const bool valid =
        certificate->standing == MOSCHED_EQUILIBRIUM
            ? measured
            : certificate->standing == MOSCHED_UNSETTLED && (measured || isnan(gain));
    return valid ? MOSCHED_OK
                 : MS_FAIL(error, MOSCHED_FAILED, MS_NOWHERE,
                           "its certificate needs a known standing, and a max_gain of 0 or more");
}

/* `room_temperature` is NULL if it is not decided. The caller frees the schedule in any case. */
static mosched_status draft(const mosched_problem *problem, const mosched_step *plan,
                            const double *room_temperature, mosched_schedule **schedule,
                            mosched_error *error) {
    MS_TRY(mosched_schedule_create(problem, schedule, error));
    MS_TRY(plan ? ms_schedule_from_plan(*schedule, plan, error)
                : MS_INVALID(error, MS_NOWHERE,
                             "the plan is NULL, as a builder's is until every task is placed"));
    return room_temperature
               ? mosched_schedule_set_room_temperature(*schedule, *room_temperature, error)
               : MOSCHED_OK;
}

static mosched_status propose_plan(mosched_run *run, const mosched_step *plan,
                                   const double *room_temperature, mosched_certificate certificate,
                                   mosched_error *error) {
    mosched_error cause;
    mosched_schedule *schedule = NULL;
    mosched_status status = check_certificate(&certificate, &cause);
    if (status == MOSCHED_OK) {
        status = draft(run->problem, plan, room_temperature, &schedule, &cause);
    }
    return adopt(run, schedule, certificate, status, &cause, error);
}

mosched_status ms_run_rehearse(mosched_run *run, const mosched_step *plan, mosched_error *error) {
    mosched_schedule *schedule = NULL;
    const mosched_metrics *metrics = NULL;
    mosched_certificate none = MS_NO_CERTIFICATE;
    mosched_status status = draft(run->problem, plan, NULL, &schedule, error);
    if (status == MOSCHED_OK) {
        status = reclaim(run, schedule, &none, error);
    }
    if (status == MOSCHED_OK) {
        status = mosched_evaluate(run->evaluator, schedule, &metrics, error);
    }
    mosched_schedule_free(schedule);
    return status;
}

mosched_status ms_run_propose_all(mosched_run *run, const ms_proposal *proposals, size_t count,
                                  mosched_error *error) {
    mosched_status outcome = MOSCHED_OK;
#pragma omp parallel for ordered schedule(dynamic) num_threads((int)run->settings.threads)
    for (size_t i = 0; i < count; i++) {
        mosched_error cause;
        mosched_schedule *schedule = NULL;
        mosched_status status = draft(run->problem, proposals[i].plan,
                                      &proposals[i].room_temperature, &schedule, &cause);
        if (status == MOSCHED_OK) {
            status = mosched_schedule_complete(schedule, &cause);
        }
#pragma omp ordered
        if (outcome == MOSCHED_OK) {
            outcome = adopt(run, schedule, MS_NO_CERTIFICATE, status, &cause, error);
        } else {
            mosched_schedule_free(schedule);
        }
    }
    return outcome;
}

mosched_status mosched_run_propose_outcome(mosched_run *run, const mosched_step *plan,
                                           mosched_certificate certificate, mosched_error *error) {
    return propose_plan(run, plan, NULL, certificate, error);
}

mosched_status mosched_run_propose_plan_at(mosched_run *run, const mosched_step *plan,
                                           double room_temperature, mosched_error *error) {
    return propose_plan(run, plan, &room_temperature, MS_NO_CERTIFICATE, error);
}

mosched_status mosched_run_propose_plan(mosched_run *run, const mosched_step *plan,
                                        mosched_error *error) {
    return propose_plan(run, plan, NULL, MS_NO_CERTIFICATE, error);
}

mosched_status mosched_run_propose_built(mosched_run *run, const mosched_builder *builder,
                                         mosched_error *error) {
    mosched_error cause;
    mosched_schedule *schedule = NULL;
    mosched_status status = mosched_schedule_create(run->problem, &schedule, &cause);
    if (status == MOSCHED_OK) {
        status = mosched_builder_schedule(builder, schedule, &cause);
    }
    return adopt(run, schedule, MS_NO_CERTIFICATE, status, &cause, error);
}

mosched_status mosched_run_propose_archive(mosched_run *run, mosched_archive *archive,
                                           mosched_error *error) {
    MS_TRY(mosched_archive_thin(archive, mosched_run_points(run), error));
    for (size_t i = 0; i < mosched_archive_count(archive); i++) {
        MS_TRY(mosched_run_propose_plan(run, mosched_archive_plan(archive, i), error));
    }
    return MOSCHED_OK;
}

ms_trace *ms_trace_of(mosched_run *run) {
    return &run->front->trace;
}

void ms_run_certify_any_room(mosched_run *run) {
    run->certifies_any_room = true;
}

bool ms_run_has_default_effort(const mosched_run *run) {
    return isnan(mosched_options_number(run->options, "evaluations", NAN)) &&
           isnan(mosched_options_number(run->options, "seconds", NAN));
}

bool ms_run_meets_limits(const mosched_run *run) {
    return mosched_front_count(run->front) && mosched_front_is_feasible(run->front);
}

void mosched_run_prove(mosched_run *run) {
    run->front->proven = true;
}

static mosched_status check_request(const mosched_run *run, mosched_error *error) {
    const mosched_descriptor *descriptor = run->options->descriptor;
    if (descriptor->kind != MOSCHED_KIND_SCHEDULER) {
        return MS_BAD(error, MS_NOWHERE, "%s is not a scheduler", descriptor->name);
    }
    if (run->problem->features & ~descriptor->features) {
        return MS_BAD(error, MS_NOWHERE,
                      "%s does not support task graphs: it lacks MOSCHED_FEATURE_GRAPHS",
                      descriptor->name);
    }
    return ms_options_check(run->options, error);
}

/* What the runner saw for itself counts before what the scheduler says. */
static mosched_status call_scheduler(mosched_run *run, mosched_error *error) {
    const mosched_scheduler *scheduler = scheduler_of(run);
    mosched_error failure = {.message = "the scheduler gave no reason"};
    const mosched_status status = scheduler->schedule(run, &failure);
    if (run->effort.cancelled) {
        return MS_CANCELLED(error);
    }
    if (run->arena.failed) {
        return MS_NO_MEMORY(error);
    }
    if (run->stray.found) {
        return MS_FAIL(error, MOSCHED_FAILED, MS_NOWHERE, "it " MS_ASKED_FOR_STRAY,
                       run->stray.text);
    }
    if (run->refusal.status != MOSCHED_OK) {
        return MS_FAIL(error, run->refusal.status, MS_NOWHERE, "%s", run->refusal.message);
    }
    if (status != MOSCHED_OK) { /* only the user can cancel, which stops the other runs too */
        return MS_FAIL(error, status == MOSCHED_CANCELLED ? MOSCHED_FAILED : status, MS_NOWHERE,
                       "%.*s", MOSCHED_MESSAGE_SIZE, failure.message);
    }
    return run->proposals ? MOSCHED_OK
                          : MS_FAIL(error, MOSCHED_FAILED, MS_NOWHERE, "%s proposed no schedule",
                                    scheduler->descriptor.name);
}

/* Reclaiming may trade a proven point for one with less energy and more of something else. */
static void review_proof(mosched_run *run) {
    const bool thinned = mosched_front_count(run->front) > mosched_run_points(run);
    if (run->front->proven && mosched_front_is_feasible(run->front) &&
        (thinned || mosched_options_flag(run->options, MS_RECLAIM_SLACK))) {
        run->front->proven = false;
        mosched_run_warn(run, "the front was proven, but '%s' has changed it",
                         thinned ? "points" : MS_RECLAIM_SLACK);
    }
}

static void review_certificates(mosched_run *run) {
    for (size_t i = 0; i < mosched_front_count(run->front); i++) {
        if (mosched_front_certificate(run->front, i).standing == MOSCHED_UNSETTLED) {
            const bool moved =
                ms_room_is_searched(&run->problem->platform->room) && !run->certifies_any_room;
            mosched_run_warn(run, "the game did not converge at some points%s; see their max_gain",
                             moved ? ", or was not played at their room_temperature" : "");
            return;
        }
    }
}

/* Later candidates can be left half made, but there must be a first. */
static void review_time(mosched_run *run) {
    const double noticeable = 0.02;
    const double taken = run->front->seconds;
    if (run->effort.spent <= 1 && taken > 1.1 * run->effort.seconds + noticeable) {
        mosched_run_warn(run,
                         "its first schedule alone took %s s, and 'seconds' is %s, so it searched "
                         "no further; give it more",
                         ms_rounded(taken, 2).text, ms_rounded(run->effort.seconds, 6).text);
    }
}

/* An evaluation takes time in proportion to the tasks, and many also to the nodes. */
static double size_of(const mosched_problem *problem) {
    double nodes = 32;
    for (size_t node = 0; node < problem->platform->node_count; node++) {
        nodes += problem->tables.nodes[node].is_shared ? 3 : 1; /* room must be searched for */
    }
    return (double)problem->graph->tasks.count * nodes;
}

/* Past some size the default effort shrinks, so that a run still ends within minutes. */
static void fit_default_effort(mosched_run *run) {
    const double largest = 1e6;
    const double fewest = 200;
    const double size = size_of(run->problem);
    const double fitting = fmax(fewest, round((double)run->effort.allowed * largest / size));
    if (run->options->descriptor->features & MOSCHED_FEATURE_SEARCH &&
        fitting < (double)run->effort.allowed && ms_run_has_default_effort(run)) {
        run->effort.allowed = (uint64_t)fitting;
        mosched_run_warn(run,
                         "for a problem this large, the default effort is only %s evaluations; for "
                         "more, give 'evaluations' or 'seconds'",
                         ms_exact(fitting).text);
    }
}

static mosched_status execute(mosched_run *run, mosched_error *error) {
    MS_TRY(check_request(run, error));
    run->options->stray = &run->stray;
    ms_front_begin(run->front, run->options, &run->settings, &run->effort);
    fit_default_effort(run);
    MS_TRY(mosched_evaluator_create(run->problem, &run->evaluator, error));
    MS_TRY(mosched_builder_create(run->problem, &run->builder, error));
    MS_TRY(call_scheduler(run, error));
    review_proof(run);
    run->effort.spent = run->effort.spent ? run->effort.spent : run->proposals;
    MS_TRY(ms_front_finish(run->front, error));
    review_certificates(run);
    review_time(run);
    return run->arena.failed ? MS_NO_MEMORY(error) : MOSCHED_OK;
}

mosched_status ms_solve_graph(const mosched_problem *problem, const mosched_options *options,
                              const mosched_settings *settings, mosched_front *front,
                              mosched_error *error) {
    mosched_run run = {.problem = problem, .settings = *settings, .front = front};
    mosched_status status = ms_options_copy(options, &run.options, error);
    if (status == MOSCHED_OK) {
        status = execute(&run, error);
    }
    mosched_options_free(run.options);
    mosched_builder_free(run.builder);
    mosched_evaluator_free(run.evaluator);
    ms_arena_free(&run.arena);
    return status;
}
