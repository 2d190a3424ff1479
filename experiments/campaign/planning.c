#include "experiments/campaign/planning.h"

#include <stdlib.h>

#include "core/batch/replay.h"
#include "core/model/decisions.h"
#include "core/model/options.h"
#include "experiments/setup/reference.h"
#include "mosched/version.h"

enum { SEED_DIGITS = 12 }; /* 48 bits, which a spreadsheet keeps exactly */

/* All that can change a result beside what the seed comes from. */
static void digest_code_and_files(const ms_experiment *experiment,
                                  const ms_scheduler_choice *scheduler, const char *files,
                                  ms_digest *digest) {
    const mosched_options *options = scheduler->options;
    const ms_hash *plugin = ms_plugins_hash_of(&experiment->plugins, options->descriptor);
    const char *others[] = {mosched_version(),
                            mosched_options_flag(options, MS_RECLAIM_SLACK) ? MS_RECLAIM_SLACK : "",
                            mosched_options_flag(options, MS_TRACE) ? MS_TRACE : "",
                            plugin ? plugin->hex : "",
                            files,
                            ms_is_stand_in(options->descriptor) ? scheduler->choice.label : ""};
    for (size_t i = 0; i < MS_COUNT(others); i++) {
        if (others[i][0]) {
            ms_digest_string(digest, others[i]);
        }
    }
    for (size_t i = 0; ms_policy_at(options, i); i++) {
        plugin = ms_plugins_hash_of(&experiment->plugins, ms_policy_at(options, i)->descriptor);
        ms_digest_string(digest, plugin ? plugin->hex : "");
    }
}

/* The seed comes from the problem, the options and the repeat: not from labels, paths or the rest
 * of the experiment. */
static void identify(const ms_experiment *experiment, const ms_plan *plan, ms_plan_run *run) {
    const ms_case *c = ms_case_of(experiment, plan, run);
    const ms_scheduler_choice *scheduler = ms_scheduler_of(experiment, plan, run);
    const size_t position = (size_t)(run - plan->runs) - run->problem->first_run;
    ms_digest digest = c->digest;
    ms_options_digest(scheduler->options, &digest);
    ms_digest_whole(&digest, c->goal->seed);
    ms_digest_whole(&digest, run->repeat);
    ms_hash hash = ms_digest_hash(&digest);
    hash.hex[SEED_DIGITS] = '\0';
    run->seed = strtoull(hash.hex, NULL, 16);
    digest_code_and_files(experiment, scheduler, c->inputs ? c->inputs[position].hex : "", &digest);
    ms_digest_bytes(&digest, ms_span_of(c->details.hex));
    /* On a large problem the default effort is less than the same number if it is stated. */
    ms_digest_real(&digest, mosched_options_number(scheduler->options, "evaluations", 0));
    run->key = ms_key_of(&digest);
}

static bool searches(const ms_experiment *experiment, const mosched_options *options) {
    if (!ms_is_batch(options->descriptor)) {
        return options->descriptor->features & MOSCHED_FEATURE_SEARCH;
    }
    bool found = ms_decision_count(options) > 0;
    for (size_t i = 0; !found && i < experiment->cases.count; i++) {
        found = ms_room_is_open(experiment->cases.items[i].platform->platform, options);
    }
    return found;
}

static ms_plan_scheduler plan_scheduler(const ms_experiment *experiment,
                                        const ms_scheduler_choice *choice) {
    const mosched_options *options = choice->options;
    ms_plan_scheduler scheduler = {.choice = choice->choice,
                                   .name = options->descriptor->name,
                                   .searches = searches(experiment, options),
                                   .evaluations = NAN,
                                   .seconds = NAN,
                                   .points = NAN};
    if (scheduler.searches) {
        const double evaluations = (double)ms_options_evaluations(options);
        scheduler.is_traced = mosched_options_flag(options, MS_TRACE);
        scheduler.evaluations = evaluations < MS_LARGEST_WHOLE ? evaluations : NAN;
        scheduler.seconds = mosched_options_number(options, "seconds", NAN);
        scheduler.points = mosched_options_number(options, "points", NAN);
    }
    return scheduler;
}

static bool add_columns(ms_names *columns, const ms_swept *swept) {
    for (; swept; swept = swept->next) {
        if (ms_names_add(columns, ms_span_of(swept->column)) == MS_NONE) {
            return false;
        }
    }
    return true;
}

static bool add_swept_columns(const ms_plan *plan, ms_names *columns) {
    bool fine = true;
    for (size_t i = 0; fine && i < plan->problem_count; i++) {
        const ms_plan_problem *problem = &plan->problems[i];
        fine = add_columns(columns, problem->workload.swept) &&
               add_columns(columns, problem->platform.swept) &&
               add_columns(columns, problem->swept);
    }
    for (size_t i = 0; fine && i < plan->scheduler_count; i++) {
        fine = add_columns(columns, plan->schedulers[i].choice.swept);
    }
    return fine;
}

static bool add_searched_columns(const mosched_options *options, ms_names *columns) {
    ms_names paths = {0};
    ms_text column = {0};
    bool fine = ms_decision_paths(options, &paths);
    for (size_t i = 0; fine && i < ms_names_count(&paths); i++) {
        ms_text_truncate(&column, 0);
        ms_text_addf(&column, MS_OPTION_COLUMN "%s", ms_names_get(&paths, i));
        fine = !column.failed && ms_names_add(columns, ms_text_span(&column)) != MS_NONE;
    }
    ms_text_free(&column);
    ms_names_free(&paths);
    return fine;
}

static bool find_columns(const ms_experiment *experiment, ms_plan *plan) {
    ms_names columns = {0};
    bool fine = add_swept_columns(plan, &columns);
    plan->swept_count = ms_names_count(&columns);
    for (size_t i = 0; fine && plan->on_logs && i < plan->scheduler_count; i++) {
        fine = add_searched_columns(experiment->schedulers.items[i].options, &columns);
    }
    plan->column_count = ms_names_count(&columns);
    plan->columns = MS_NEW(&plan->arena, const char *, plan->column_count);
    for (size_t i = 0; plan->columns && i < plan->column_count; i++) {
        const ms_span name = ms_names_span(&columns, i);
        plan->columns[i] = ms_arena_string(&plan->arena, name.data, name.length);
    }
    ms_names_free(&columns);
    return fine;
}

/* A file's name may be any bytes, but the manifest and the tables are UTF-8. */
static const char *as_utf8(const char *label, ms_arena *arena) {
    if (ms_is_utf8(ms_span_of(label))) {
        return label;
    }
    ms_text text = {0};
    for (size_t length = 0; *label; label += length ? length : 1) {
        length = ms_utf8_length(label);
        if (length) {
            ms_text_add_span(&text, (ms_span){label, length});
        } else {
            ms_text_addf(&text, "%%%02X", (unsigned char)*label);
        }
    }
    return ms_text_keep(&text, arena);
}

mosched_status ms_plan_make(const ms_experiment *experiment, ms_plan *plan, mosched_error *error) {
    *plan = (ms_plan){.on_logs = ms_is_on_logs(experiment),
                      .problem_count = experiment->cases.count,
                      .scheduler_count = experiment->schedulers.count,
                      .run_count = experiment->run_count,
                      .inputs = experiment->sources.items,
                      .input_count = experiment->sources.count,
                      .version = mosched_version()};
    plan->problems = MS_NEW(&plan->arena, ms_plan_problem, plan->problem_count);
    plan->schedulers = MS_NEW(&plan->arena, ms_plan_scheduler, plan->scheduler_count);
    plan->runs = MS_NEW(&plan->arena, ms_plan_run, plan->run_count);
    if (plan->arena.failed) {
        return MS_NO_MEMORY(error);
    }
    for (size_t i = 0; i < plan->problem_count; i++) {
        ms_plan_problem *problem = &plan->problems[i];
        *problem = ms_plan_problem_of(&experiment->cases.items[i]);
        problem->workload.label = as_utf8(problem->workload.label, &plan->arena);
        problem->platform.label = as_utf8(problem->platform.label, &plan->arena);
    }
    for (size_t i = 0; i < plan->scheduler_count; i++) {
        plan->schedulers[i] = plan_scheduler(experiment, &experiment->schedulers.items[i]);
    }
    ms_plan_lay_out_runs(plan);
    for (size_t i = 0; i < plan->run_count; i++) {
        identify(experiment, plan, &plan->runs[i]);
    }
    return find_columns(experiment, plan) && !plan->arena.failed ? MOSCHED_OK : MS_NO_MEMORY(error);
}

static void take_reference_from_runs(const ms_experiment *experiment, const char *folder,
                                     const ms_plan_run *runs, ms_case *c) {
    if (ms_room_is_searched(&c->platform->platform->room)) {
        return; /* such a run is a front, and the reference is at the middle temperature */
    }
    for (size_t i = 0; !c->has_reference && i < experiment->schedulers.count; i++) {
        ms_cell cell = {0};
        if (ms_is_reference(experiment, experiment->schedulers.items[i].options) &&
            ms_cell_load(folder, &runs[i * c->goal->repeats].key, &cell, NULL) == MOSCHED_OK &&
            cell.point_count) {
            c->reference = cell.points[0].metrics;
            c->has_reference = true;
        }
        ms_cell_free(&cell);
    }
}

static mosched_status simulate_reference(const ms_experiment *experiment, ms_case *c,
                                         mosched_error *error) {
    mosched_problem *problem = NULL;
    MS_TRY(ms_case_problem(c, &problem, error));
    const mosched_status status = ms_reference_simulate(experiment, problem, c, error);
    mosched_problem_free(problem);
    return status;
}

mosched_status ms_plan_add_references(const ms_experiment *experiment, const char *folder,
                                      ms_plan *plan, mosched_error *error) {
    ms_case previous = {0};
    for (size_t i = 0; i < plan->problem_count; i++) {
        ms_case c = experiment->cases.items[i];
        ms_reference_share(&previous, &c);
        take_reference_from_runs(experiment, folder, &plan->runs[plan->problems[i].first_run], &c);
        MS_TRY(c.has_reference ? MOSCHED_OK : simulate_reference(experiment, &c, error));
        plan->problems[i].reference = c.reference;
        previous = c;
    }
    return MOSCHED_OK;
}
