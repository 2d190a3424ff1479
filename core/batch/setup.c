#include "core/batch/setup.h"

#include <stdlib.h>

#include "core/base/suggest.h"
#include "core/model/options.h"
#include "core/text/calendar.h"
#include "core/text/words.h"
#include "mosched/scheduler.h"

/* A name may stand for a type in each of its groups. `marks` may be NULL. */
static mosched_status mark_type(const mosched_platform *platform, ms_span name, bool *marks,
                                mosched_error *error) {
    char typed[100] = {0};
    memcpy(typed, name.data, ms_min_size(name.length, sizeof typed - 1));
    ms_suggestion nearest = ms_suggestion_for(typed);
    bool is_found = false;
    for (size_t i = 0; i < platform->type_count; i++) {
        const ms_node_type *type = &platform->types[i];
        ms_suggestion_offer(&nearest, type->name);
        if (!ms_span_is(name, type->name) && !ms_span_is(name, type->stated_name)) {
            continue;
        }
        if (!type->can_sleep) {
            return MS_BAD(error, MS_NOWHERE, "node_types has '%.*s', which has no 'sleep'",
                          MS_SHOW(name));
        }
        if (marks) {
            marks[i] = type->count > 0;
        }
        is_found = true;
    }
    return is_found ? MOSCHED_OK : MS_UNKNOWN(error, MS_NOWHERE, "node type", &nearest);
}

/* Marks the types of a list of names. `marks` may be NULL. */
static mosched_status mark_types(const mosched_platform *platform, const char *names, bool *marks,
                                 mosched_error *error) {
    for (size_t length = 0; *names; names += length + (names[length] == ',')) {
        length = strcspn(names, ",");
        MS_TRY(mark_type(platform, ms_trimmed((ms_span){names, length}), marks, error));
    }
    return MOSCHED_OK;
}

static mosched_status check_value(const mosched_platform *platform, const ms_option_value *value,
                                  bool names_types, mosched_error *error) {
    for (size_t i = 0; i < value->candidate_count; i++) {
        MS_TRY(check_value(platform, &value->candidates[i], names_types, error));
    }
    if (value->policy) {
        const size_t index = ms_option_index(value->policy->descriptor, "node_types");
        return check_value(platform, &value->policy->values[index], true, error);
    }
    return names_types && value->text ? mark_types(platform, value->text, NULL, error) : MOSCHED_OK;
}

static const ms_option_value *room_option(const mosched_options *options) {
    return &options->values[ms_option_index(options->descriptor, MS_ROOM_OPTION)];
}

bool ms_room_is_open(const mosched_platform *platform, const mosched_options *options) {
    return ms_room_is_searched(&platform->room) && isnan(room_option(options)->number) &&
           !room_option(options)->candidates;
}

static mosched_status check_room(const ms_room *room, const ms_option_value *value,
                                 mosched_error *error) {
    mosched_error cause;
    if (value->is_range && room->choices) {
        return MS_BAD(error, MS_NOWHERE,
                      "the platform lists its room's temperatures, so a search must list them too");
    }
    for (size_t i = 0; i < value->candidate_count; i++) {
        MS_TRY(check_room(room, &value->candidates[i], error));
    }
    return isnan(value->number) || ms_room_check(room, value->number, &cause) == MOSCHED_OK
               ? MOSCHED_OK
               : MS_BAD(error, MS_NOWHERE, "%s", cause.message);
}

mosched_status ms_batch_check(const mosched_problem *problem, const mosched_options *options,
                              mosched_error *error) {
    const mosched_descriptor *descriptor = options->descriptor;
    if (descriptor->kind != MOSCHED_KIND_SCHEDULER ||
        !(descriptor->features & MOSCHED_FEATURE_BATCH)) {
        return MS_BAD(error, MS_NOWHERE, "%s does not schedule job logs", descriptor->name);
    }
    if (!problem->log) {
        return MS_BAD(error, MS_NOWHERE, "%s schedules job logs, not task graphs",
                      descriptor->name);
    }
    MS_TRY(ms_options_check(options, error));
    MS_TRY(check_room(&problem->platform->room, room_option(options), error));
    return check_value(problem->platform, &options->values[ms_option_index(descriptor, "power")],
                       false, error);
}

static mosched_status choose_managed(mosched_batch *b, const mosched_options *power, bool *managed,
                                     mosched_error *error) {
    const mosched_platform *platform = b->problem->platform;
    const char *names = mosched_options_text(power, "node_types");
    bool any = false;
    MS_TRY(names ? mark_types(platform, names, managed, error) : MOSCHED_OK);
    for (size_t type = 0; type < platform->type_count; type++) {
        managed[type] |= !names && platform->types[type].can_sleep && platform->types[type].count;
        any |= managed[type];
    }
    b->spare_nodes = (size_t)mosched_options_number(power, "spare", 0);
    return any ? MOSCHED_OK
               : ms_note(b->notes, error, MS_NOWHERE,
                         "%s has no node to put to sleep; a node type needs 'sleep' for that",
                         power->descriptor->name);
}

static mosched_status build_machine(mosched_batch *b, const mosched_options *power,
                                    mosched_error *error) {
    const mosched_problem *problem = b->problem;
    bool *managed = MS_NEW(&b->arena, bool, problem->platform->type_count);
    const bool by_node = power || problem->batch.has_heat || problem->batch.has_steep_law ||
                         isfinite(b->series.interval) || b->failures.source ||
                         ms_needs_meters(problem->platform);
    const ms_accounts accounts =
        ms_accounts_create(problem, &b->climate, by_node, b->now, &b->arena);
    MS_TRY(b->arena.failed ? MS_NO_MEMORY(error) : MOSCHED_OK);
    MS_TRY(power ? choose_managed(b, power, managed, error) : MOSCHED_OK);
    if (b->is_plain && !by_node && !b->placement->score && !problem->batch.splits_nodes &&
        !b->molding.molds) {
        b->turns = MS_ROOM(&b->arena, uint32_t, 2 * problem->batch.job_count);
    }
    b->machine = ms_machine_create(&accounts, managed, &b->arena);
    return MOSCHED_OK;
}

/* The replay gets jobs of its own if they may arrive at other times, or run at other sizes. */
static mosched_status copy_arrivals(const mosched_batch *b, mosched_error *error) {
    const ms_batch_tables *tables = &b->problem->batch;
    mosched_replay *replay = b->replay;
    if (tables->precedence.awaited) {
        replay->numbers = malloc(tables->job_count * sizeof *replay->numbers);
        MS_TRY(replay->numbers ? MOSCHED_OK : MS_NO_MEMORY(error));
    }
    if (replay->numbers || b->molding.molds) {
        const size_t bytes = tables->job_count * sizeof *tables->jobs;
        replay->own_arrivals = malloc(bytes);
        MS_TRY(replay->own_arrivals ? MOSCHED_OK : MS_NO_MEMORY(error));
        replay->arrivals = memcpy(replay->own_arrivals, tables->jobs, bytes);
    }
    return MOSCHED_OK;
}

static void make_room(mosched_batch *b) {
    const size_t jobs = b->problem->batch.job_count;
    const mosched_platform *platform = b->problem->platform;
    const bool requeues = b->failures.source || b->molding.molds;
    if (b->recovery.progress || b->predicting.history || b->replay->own_arrivals) {
        b->rest = ms_arena_copy(&b->arena, b->jobs, jobs, sizeof *b->jobs);
        b->jobs = b->rest ? b->rest : b->jobs;
    }
    b->stages = MS_NEW(&b->arena, uint8_t, jobs);
    b->queue.jobs = b->queue.room =
        MS_ROOM(&b->arena, mosched_waiting_job, requeues ? ms_requeueing_room(jobs) : jobs);
    b->leaving = MS_ROOM(&b->arena, uint32_t, jobs);
    b->running.jobs = MS_ROOM(&b->arena, mosched_running_job, jobs);
    b->events.jobs = MS_ROOM(&b->arena, mosched_running_job, jobs);
    b->steering.pending.items = MS_ROOM(&b->arena, ms_keyed, b->steering.always_on ? jobs : 0);
    b->reservation.free_then = MS_ROOM(&b->arena, uint32_t, platform->node_count);
    b->candidates = MS_ROOM(&b->arena, ms_keyed, 2 * platform->node_count);
    b->quota_left = MS_NEW(&b->arena, uint32_t, platform->type_count);
}

static void read_policies(mosched_batch *b, const mosched_options *options) {
    const mosched_options *placement = mosched_options_policy(options, "placement");
    const mosched_options *dvfs = mosched_options_policy(options, "dvfs");
    b->placement = placement ? (const ms_placement_policy *)placement->descriptor : &ms_consolidate;
    b->dvfs = dvfs ? (const ms_dvfs_policy *)dvfs->descriptor : &ms_top_dvfs;
    for (size_t i = 0; dvfs && i < dvfs->count && i < MS_DVFS_SETTINGS; i++) {
        b->dvfs_settings[i] = dvfs->values[i].number;
    }
    const mosched_options *failures = mosched_options_policy(options, "failures");
    if (failures && failures->descriptor != &ms_no_failures.descriptor) {
        b->failures.source = (const ms_failure_source *)failures->descriptor;
    }
    ms_recovery_set_up(b, options);
    ms_molding_set_up(b, options);
}

/* These are no errors, since a sweep may lift the cap or the failures that they serve. */
static mosched_status note_idle_options(const mosched_batch *b, const mosched_options *options,
                                        mosched_error *error) {
    const struct {
        bool is_idle;
        const char *name, *needs;
    } checks[] = {{b->caps.throttles && !b->caps.draws, "throttle",
                   "'power_cap', 'period_energy' or 'period_budget'"},
                  {b->budgets.period != MS_SECONDS_PER_DAY && !b->budgets.apply, "period",
                   "'period_energy' or 'period_budget'"},
                  {!isnan(mosched_options_number(options, "retries", NAN)) && !b->failures.source,
                   "retries", "'failures'"}};
    for (size_t i = 0; i < MS_COUNT(checks); i++) {
        if (checks[i].is_idle) {
            MS_TRY(ms_note(b->notes, error, MS_NOWHERE, "'%s' does nothing without %s",
                           checks[i].name, checks[i].needs));
        }
    }
    return MOSCHED_OK;
}

/* It gets a copy of its options, which notes a name that it asks for in vain. */
static mosched_status begin(mosched_batch *b, ms_party party, const mosched_options *options,
                            mosched_error *error) {
    ms_decider *decider = &b->deciders[party];
    mosched_error failure = {.message = "it gave no reason"};
    ms_stray_name stray = {0};
    mosched_options *copy = NULL;
    mosched_status status = ms_options_copy(options, &copy, &failure);
    b->caller = party;
    if (status == MOSCHED_OK && decider->calls.begin) {
        copy->stray = &stray;
        status = decider->calls.begin(b, copy, &decider->state, &failure);
    }
    mosched_options_free(copy);
    if (stray.found) {
        ms_batch_fault(b, MS_ASKED_FOR_STRAY, stray.text);
    }
    if (b->fault.status) {
        return MS_FAIL(error, b->fault.status, MS_NOWHERE, "%s", b->fault.message);
    }
    return status == MOSCHED_OK
               ? MOSCHED_OK
               : MS_FAIL(error, status == MOSCHED_CANCELLED ? MOSCHED_FAILED : status, MS_NOWHERE,
                         "%s: %.*s", decider->name, MOSCHED_MESSAGE_SIZE, failure.message);
}

bool ms_batch_feels_air(const mosched_options *options) {
    const mosched_options *placement = mosched_options_policy(options, "placement");
    const mosched_options *failures = mosched_options_policy(options, "failures");
    return (placement && ((const ms_placement_policy *)placement->descriptor)->score) ||
           (failures && ((const ms_failure_source *)failures->descriptor)->follows_hazard) ||
           ms_budgets_of(options, 0).apply ||
           isfinite(mosched_options_number(options, "power_cap", INFINITY));
}

mosched_status ms_batch_set_up(mosched_batch *b, const mosched_options *options,
                               const mosched_options *power, mosched_error *error) {
    const mosched_scheduler *scheduler = (const mosched_scheduler *)options->descriptor;
    b->jobs = b->problem->batch.jobs;
    b->now = b->jobs->submit;
    b->offer.job = b->reservation.job = MS_NONE;
    b->pyss_ties = ms_equal(mosched_options_text(options, "ties"), "pyss");
    b->queue.order = (ms_order)mosched_options_number(options, "queue_order", MS_ORDER_SUBMIT);
    b->deciders[MS_SCHEDULER] =
        (ms_decider){scheduler->descriptor.name, scheduler->batch, scheduler->context, INFINITY};
    if (power) {
        const mosched_power_policy *policy = (const mosched_power_policy *)power->descriptor;
        b->deciders[MS_POWER_POLICY] =
            (ms_decider){policy->descriptor.name, policy->calls, policy->context, INFINITY};
        b->steering.margin = mosched_options_number(power, "margin", 0);
    }
    read_policies(b, options);
    MS_TRY(ms_predicting_set_up(b, options, error));
    MS_TRY(copy_arrivals(b, error));
    make_room(b);
    ms_arrivals_set_up(b);
    ms_caps_set_up(b, options);
    b->is_plain = !power && !b->caps.draws && !b->dvfs->level && !b->recovery.progress &&
                  b->queue.order == MS_ORDER_SUBMIT && b->problem->batch.used_types == 1 &&
                  !b->problem->batch.has_shapes;
    MS_TRY(build_machine(b, power, error));
    ms_series_begin(b);
    MS_TRY(b->arena.failed ? MS_NO_MEMORY(error) : MOSCHED_OK);
    MS_TRY(b->failures.source ? ms_failures_begin(b, options, error) : MOSCHED_OK);
    MS_TRY(ms_recovery_check(b, error));
    MS_TRY(note_idle_options(b, options, error));
    MS_TRY(b->placement->begin
               ? b->placement->begin(b, mosched_options_policy(options, "placement"),
                                     &b->placement_state, error)
               : MOSCHED_OK);
    MS_TRY(ms_molding_begin(b, options, error));
    MS_TRY(begin(b, MS_SCHEDULER, options, error));
    return power ? begin(b, MS_POWER_POLICY, power, error) : MOSCHED_OK;
}
