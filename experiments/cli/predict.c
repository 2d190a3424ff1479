#include <omp.h>
#include <stdlib.h>

#include "core/base/math.h"
#include "core/model/options.h"
#include "core/pareto/effort.h"
#include "core/text/fields.h"
#include "experiments/cli/cli.h"
#include "experiments/cli/progress.h"
#include "experiments/report/prediction.h"
#include "experiments/setup/file_kind.h"
#include "experiments/setup/options_map.h"
#include "experiments/store/save.h"
#include "workloads/predictors/builtins.h"
#include "workloads/predictors/prediction_file.h"
#include "workloads/predictors/tuning.h"

enum { USUAL_EVALUATIONS = 200, MOST_EVALUATIONS = 1000000000 };

typedef struct parts {
    ms_workload workload;
    MS_ARRAY(ms_workload) others; /* of --tune-on */
    ms_value entry;               /* the predictor, as a map */
    mosched_options *options;
    size_t first_scored, tuned_on;
} parts;

static mosched_status read_predictor(cli_call *call, parts *p, mosched_error *error) {
    const char *given = cli_value(call, "--predictor");
    const ms_override flag = {"--predictor", "predictor", given ? given : "similar-jobs", false};
    const mosched_descriptor *descriptor = NULL;
    const char *name = NULL;
    MS_TRY(ms_override_value(&flag, &call->arena, &p->entry, error));
    if (p->entry.kind != MS_VALUE_MAP) {
        const ms_value map = ms_value_map(p->entry.place);
        p->entry = ms_value_with(&call->arena, &map, "name", p->entry);
    }
    MS_TRY(call->arena.failed ? MS_NO_MEMORY(error)
                              : ms_require_keys(&p->entry, MS_KEYS("name"), "a predictor", error));
    MS_TRY(ms_get_text(&p->entry, "name", &name, error));
    MS_TRY(mosched_registry_find(call->registry, MOSCHED_KIND_PREDICTOR, name, &descriptor, error));
    MS_TRY(ms_options_from_map(descriptor, &p->entry, MS_KEYS("name"), &p->options, error));
    return ms_options_check(p->options, error);
}

static mosched_status expect_log(const ms_workload *workload, const char *path,
                                 mosched_error *error) {
    return workload->log ? MOSCHED_OK
                         : MS_BAD(error, ((ms_place){path, 0}),
                                  "this is a task graph, but runtimes are predicted for a job log");
}

static mosched_status add_other_log(cli_call *call, const char *path, parts *p,
                                    mosched_error *error) {
    ms_workload other;
    const ms_read_request request = {.path = path};
    MS_TRY(ms_blame_experiment(
        path, ms_workload_read(call->registry, &request, NULL, &other, error), error));
    if (!MS_PUSH(p->others, other)) {
        ms_workload_free(&other);
        return MS_NO_MEMORY(error);
    }
    return expect_log(&other, path, error);
}

/* The first jobs teach only what was known of them when the first of the rest was submitted. */
static mosched_status split_log(const cli_call *call, parts *p, ms_lesson *lesson,
                                mosched_error *error) {
    const mosched_log *log = p->workload.log;
    double share = 0;
    MS_TRY(cli_get_number(call, "--tune", (ms_quantity){MS_PLAIN, 0, 1, true}, &share, error));
    p->first_scored = (size_t)round(share * (double)log->jobs.count);
    if (p->first_scored == log->jobs.count) {
        return MS_BAD(error, MS_NOWHERE, "--tune leaves no job to score; give a smaller share");
    }
    *lesson = (ms_lesson){log, log->jobs.items[p->first_scored].submit};
    return ms_lesson_size(*lesson)
               ? MOSCHED_OK
               : MS_BAD(error, MS_NOWHERE,
                        "--tune leaves no finished job to learn from; give a larger share");
}

static mosched_status find_lessons(cli_call *call, parts *p, ms_tuning *tuning,
                                   mosched_error *error) {
    ms_lesson *lessons = MS_NEW(&call->arena, ms_lesson, call->given_count);
    MS_TRY(lessons ? MOSCHED_OK : MS_NO_MEMORY(error));
    tuning->lessons = lessons;
    if (cli_value(call, "--tune")) {
        MS_TRY(split_log(call, p, &lessons[tuning->lesson_count++], error));
    }
    for (const cli_given *given = call->given; given < call->given + call->given_count; given++) {
        if (ms_equal(given->flag->name, "--tune-on")) {
            MS_TRY(add_other_log(call, given->value, p, error));
            lessons[tuning->lesson_count++] =
                (ms_lesson){p->others.items[p->others.count - 1].log, INFINITY};
        }
    }
    for (size_t i = 0; i < tuning->lesson_count; i++) {
        p->tuned_on += ms_lesson_size(lessons[i]);
    }
    return MOSCHED_OK;
}

/* What the user has set stays as it is. */
static mosched_status choose_genes(cli_call *call, const parts *p, ms_tuning *tuning,
                                   mosched_error *error) {
    const mosched_descriptor *predictor = p->options->descriptor;
    bool *tunes = MS_NEW(&call->arena, bool, predictor->option_count + 1);
    size_t count = 0;
    MS_TRY(tunes ? MOSCHED_OK : MS_NO_MEMORY(error));
    for (size_t i = 0; i < predictor->option_count; i++) {
        const mosched_option *option = &predictor->options[i];
        tunes[i] = ms_is_tunable(option) && !ms_value_get(&p->entry, option->name);
        count += tunes[i];
    }
    tuning->tunes = tunes;
    return count ? MOSCHED_OK
                 : MS_BAD(error, MS_NOWHERE,
                          "%s has nothing to tune: no option is a number with a range and not set",
                          predictor->name);
}

static mosched_status read_effort(const cli_call *call, ms_tuning *tuning, mosched_error *error) {
    size_t evaluations = USUAL_EVALUATIONS;
    double seed = 1;
    tuning->threads = ms_min_size((size_t)omp_get_max_threads(), MS_MAX_THREADS);
    MS_TRY(cli_get_count(call, "--evaluations", MOST_EVALUATIONS, &evaluations, error));
    MS_TRY(cli_get_count(call, "--threads", MS_MAX_THREADS, &tuning->threads, error));
    MS_TRY(cli_get_number(call, "--seed", MS_BETWEEN(MS_WHOLE, 0, MS_LARGEST_WHOLE), &seed, error));
    tuning->evaluations = evaluations;
    tuning->seed = (uint64_t)seed;
    return MOSCHED_OK;
}

static mosched_status tune(cli_call *call, parts *p, mosched_error *error) {
    cli_single_progress progress = {cli_progress_line(), "tuning", ms_now()};
    ms_tuning tuning = {.progress = {cli_progress_report_share, &progress}};
    MS_TRY(read_effort(call, &tuning, error));
    MS_TRY(find_lessons(call, p, &tuning, error));
    if (tuning.lesson_count == 0) {
        return cli_value(call, "--evaluations")
                   ? MS_BAD(error, MS_NOWHERE, "--evaluations needs --tune or --tune-on")
                   : MOSCHED_OK;
    }
    MS_TRY(choose_genes(call, p, &tuning, error));
    cli_show_notes(call);
    const mosched_status status = ms_tune_predictor(p->options, &tuning, error);
    cli_progress_end(&progress.line);
    for (size_t i = 0; i < p->options->descriptor->option_count; i++) {
        const char *name = p->options->descriptor->options[i].name;
        const double value = mosched_options_number(p->options, name, NAN);
        if (tuning.tunes[i] && !isnan(value)) {
            p->entry = ms_value_with_number(&call->arena, &p->entry, name, value);
        }
    }
    return call->arena.failed ? MS_NO_MEMORY(error) : status;
}

/* Leaves the predictions as a scheduler would get them. */
static mosched_status score(cli_call *call, const parts *p, const mosched_options *options,
                            double *predictions, ms_predictor_score *result, mosched_error *error) {
    const mosched_log *log = p->workload.log;
    const bool is_user = options->descriptor == &ms_user_predictor.descriptor;
    *result = (ms_predictor_score){.name = options->descriptor->name};
    MS_TRY(ms_predict_first(log, options, log->jobs.count, call->notes, predictions, error));
    for (size_t job = p->first_scored; job < log->jobs.count; job++) {
        const double runtime = ms_runtime_as_cut(log, job);
        if (isnan(log->jobs.items[job].estimate) && !is_user) {
            ms_errors_add(&result->without_estimate, predictions[job], runtime);
        }
        predictions[job] = ms_prediction_as_cut(log, job, predictions[job]);
        ms_errors_add(&result->all, predictions[job], runtime);
    }
    return result->all.jobs ? MOSCHED_OK
                            : MS_BAD(error, ((ms_place){call->operands[0], 0}),
                                     "every job to score is wider than the log's machine");
}

static mosched_status score_rival(cli_call *call, const parts *p, const mosched_descriptor *rival,
                                  double *predictions, ms_predictor_score *result,
                                  mosched_error *error) {
    mosched_options *options = NULL;
    MS_TRY(mosched_options_create(rival, &options, error));
    const mosched_status status = score(call, p, options, predictions, result, error);
    mosched_options_free(options);
    return status;
}

static mosched_status report(cli_call *call, const parts *p, mosched_error *error) {
    const mosched_predictor *const rivals[] = {&ms_user_predictor, &ms_last_two_predictor};
    ms_predictor_score scores[1 + MS_COUNT(rivals)];
    ms_prediction_report found = {call->operands[0], scores, 1, &p->entry, p->tuned_on};
    double *predictions = MS_ROOM(&call->arena, double, p->workload.log->jobs.count);
    MS_TRY(predictions ? score(call, p, p->options, predictions, scores, error)
                       : MS_NO_MEMORY(error));
    if (cli_value(call, "--out")) {
        ms_text table = {0};
        ms_predictions_write(p->workload.log, predictions, p->first_scored, &table);
        MS_TRY(ms_save_text(cli_value(call, "--out"), &table, error));
    }
    for (size_t i = 0; i < MS_COUNT(rivals); i++) {
        const mosched_descriptor *rival = &rivals[i]->descriptor;
        if (rival != p->options->descriptor) {
            MS_TRY(score_rival(call, p, rival, predictions, &scores[found.count++], error));
        }
    }
    (cli_value(call, "--json") ? ms_prediction_write_json : ms_prediction_write_text)(&found,
                                                                                      &call->out);
    return MOSCHED_OK;
}

static mosched_status note_missing_waits(cli_call *call, const mosched_log *log,
                                         mosched_error *error) {
    size_t count = 0;
    size_t first = 0;
    for (size_t job = 0; job < log->jobs.count; job++) {
        first = isnan(log->jobs.items[job].wait) && !count++ ? job : first;
    }
    return count ? ms_note(call->notes, error, ms_job_place(log, first),
                           "%zu job%s with no recorded wait; taken to have started at once", count,
                           ms_plural(count))
                 : MOSCHED_OK;
}

static mosched_status predict(cli_call *call, parts *p, mosched_error *error) {
    MS_TRY(cli_load_plugins(call, NULL, error));
    MS_TRY(read_predictor(call, p, error));
    MS_TRY(cli_read_workload(call, cli_value(call, "--format"), false, &p->workload, error));
    MS_TRY(expect_log(&p->workload, call->operands[0], error));
    MS_TRY(note_missing_waits(call, p->workload.log, error));
    MS_TRY(tune(call, p, error));
    return report(call, p, error);
}

static mosched_status run(cli_call *call, mosched_error *error) {
    parts p = {0};
    const mosched_status status = predict(call, &p, error);
    mosched_options_free(p.options);
    ms_workload_free(&p.workload);
    for (size_t i = 0; i < p.others.count; i++) {
        ms_workload_free(&p.others.items[i]);
    }
    free(p.others.items);
    return status;
}

static const cli_flag FLAGS[] = {
    {"--predictor", "P", "a name, or '{name: ..., options}'; similar-jobs by default", NULL},
    CLI_JSON_FLAG,
    {"--out", "FILE", "write each job's prediction as CSV, which the predictor 'file' reads", NULL},
    {"--tune", "SHARE", "tune it on the first jobs, such as 30%, and score the rest", NULL},
    {"--tune-on", "LOG", "tune it on another log; may be repeated", NULL},
    {"--evaluations", "N", "how many settings the tuner tries; 200 by default", NULL},
    {"--seed", "N", "the number that the tuner's choices derive from; 1 by default", NULL},
    {"--threads", "N", "of the tuner; one for each core by default; they change no result", NULL},
    CLI_PLUGIN_FLAG,
    {"--format", "NAME", "a format from 'mosched list'; detected by default", NULL},
    {0},
};

const cli_command cli_predict = {
    .name = "predict",
    .operands = {"LOG"},
    .summary = "score a predictor of runtimes on a job log, or tune it",
    .details =
        "Asks the predictor for each job as it is submitted. It knows a job from its submit, plus\n"
        "its recorded wait, plus its runtime. Prints its errors beside those of user and "
        "last-two.\n"
        "The tuner is a genetic algorithm, and sets the numeric options that were not given.",
    .flags = {FLAGS, cli_reading_flags},
    .run = run,
};
