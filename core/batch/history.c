#include "core/batch/history.h"

#include <stdarg.h>
#include <stdio.h>

#include "core/base/math.h"
#include "core/model/options.h"

/* The latest time in a log still tells this apart from none. */
#define SHORTEST_PREDICTION 1e-3
/* With no estimate, no opinion and no job that has finished. */
#define BLIND_GUESS 3600.0

typedef struct past_job {
    double submit, finish; /* the finish is NaN until then */
    double prediction;
    size_t logged;
} past_job;

struct mosched_history {
    const mosched_log *log;
    const mosched_predictor *predictor;
    void *state;
    ms_arena *arena;
    mosched_notes *notes;
    past_job *jobs;
    size_t submitted;
    uint32_t *numbers; /* by the log's: one more than the job's here, or 0 */
    double now, last_runtime;
    mosched_error fault;
    bool has_begun;
};

static double predict_estimate(mosched_history *history, size_t job, void *state) {
    (void)state;
    return mosched_log_get(history->log, history->jobs[job].logged, MOSCHED_JOB_ESTIMATE);
}

const mosched_predictor ms_user_predictor = {
    .descriptor = {MOSCHED_PREDICTOR("user"), .summary = "the estimate that the user gave"},
    .predict = predict_estimate};

static mosched_status check_fault(const mosched_history *history, mosched_error *error) {
    return history->fault.status == MOSCHED_OK
               ? MOSCHED_OK
               : MS_FAIL(error, history->fault.status, MS_NOWHERE, "%s", history->fault.message);
}

/* It gets a copy of its options, which notes a name that it asks for in vain. */
static mosched_status begin_predictor(mosched_history *history, const mosched_options *options,
                                      mosched_error *error) {
    mosched_error failure = {.message = "it gave no reason"};
    ms_stray_name stray = {0};
    mosched_options *copy = NULL;
    MS_TRY(ms_options_check(options, error));
    mosched_status status = ms_options_copy(options, &copy, &failure);
    if (status == MOSCHED_OK && history->predictor->begin) {
        copy->stray = &stray;
        status = history->predictor->begin(history, copy, &history->state, &failure);
    }
    history->has_begun = status == MOSCHED_OK;
    mosched_options_free(copy);
    if (stray.found) {
        mosched_history_fail(history, "it " MS_ASKED_FOR_STRAY, stray.text);
    }
    MS_TRY(check_fault(history, error));
    return status == MOSCHED_OK
               ? MOSCHED_OK
               : MS_FAIL(error, status == MOSCHED_CANCELLED ? MOSCHED_FAILED : status, MS_NOWHERE,
                         "the predictor %s: %.*s", history->predictor->descriptor.name,
                         MOSCHED_MESSAGE_SIZE, failure.message);
}

mosched_status ms_history_begin(const mosched_log *log, const mosched_options *predictor,
                                ms_arena *arena, mosched_notes *notes, mosched_history **history,
                                mosched_error *error) {
    if (predictor && predictor->descriptor->kind != MOSCHED_KIND_PREDICTOR) {
        return MS_BAD(error, MS_NOWHERE, "%s is no predictor", predictor->descriptor->name);
    }
    const mosched_predictor *chosen =
        predictor ? (const mosched_predictor *)predictor->descriptor : &ms_user_predictor;
    past_job *jobs = MS_ROOM(arena, past_job, log->jobs.count);
    uint32_t *numbers = MS_NEW(arena, uint32_t, log->jobs.count);
    *history = arena->failed ? NULL : MS_NEW(arena, mosched_history, 1);
    if (!*history) {
        return MS_NO_MEMORY(error);
    }
    **history = (mosched_history){.log = log,
                                  .predictor = chosen,
                                  .state = chosen->context,
                                  .arena = arena,
                                  .notes = notes,
                                  .jobs = jobs,
                                  .numbers = numbers,
                                  .last_runtime = BLIND_GUESS};
    return predictor ? begin_predictor(*history, predictor, error) : MOSCHED_OK;
}

void ms_history_end(mosched_history *history) {
    if (history && history->has_begun && history->predictor->end) {
        history->predictor->end(history->state);
    }
}

static double ask(mosched_history *history, size_t number) {
    const size_t logged = history->jobs[number].logged;
    const double estimate = history->log->jobs.items[logged].estimate;
    const double said = history->predictor->predict(history, number, history->state);
    if (!(said >= 0)) {
        mosched_history_fail(history, "it gave %s for job '%.80s', which is no runtime",
                             isnan(said) ? "NaN" : ms_exact(said).text,
                             mosched_log_job_name(history->log, logged));
    }
    if (isinf(said)) {
        return isnan(estimate) ? history->last_runtime : estimate;
    }
    const bool is_limited = !isnan(estimate) && !history->log->keeps_overruns;
    return ms_min(ms_max(said, SHORTEST_PREDICTION), is_limited ? estimate : MS_MAX_JOB_SECONDS);
}

mosched_status ms_history_submit(mosched_history *history, size_t job, double now,
                                 double *prediction, mosched_error *error) {
    history->now = now;
    if (!history->numbers[job]) {
        const size_t number = history->submitted++;
        history->numbers[job] = (uint32_t)history->submitted;
        history->jobs[number] = (past_job){.submit = now, .finish = NAN, .logged = job};
        history->jobs[number].prediction = ask(history, number);
    }
    *prediction = ms_prediction_as_cut(history->log, job, ms_history_prediction(history, job));
    return check_fault(history, error);
}

mosched_status ms_history_finish(mosched_history *history, size_t job, double now,
                                 mosched_error *error) {
    const size_t number = (size_t)history->numbers[job] - 1;
    history->now = now;
    if (number < history->submitted && isnan(history->jobs[number].finish)) {
        history->jobs[number].finish = now;
        history->last_runtime = ms_runtime_as_cut(history->log, job);
        if (history->predictor->learn && history->fault.status == MOSCHED_OK) {
            history->predictor->learn(history, number, history->state);
        }
    }
    return check_fault(history, error);
}

double ms_history_prediction(const mosched_history *history, size_t job) {
    return history->jobs[history->numbers[job] - 1].prediction;
}

mosched_notes *ms_history_notes(const mosched_history *history) {
    return history->notes;
}

void ms_history_lacks_memory(mosched_history *history) {
    (void)MS_NO_MEMORY(&history->fault);
}

const mosched_log *ms_history_log(const mosched_history *history) {
    return history->log;
}

size_t ms_history_logged(const mosched_history *history, size_t number) {
    return history->jobs[number].logged;
}

double mosched_history_now(const mosched_history *history) {
    return history->now;
}

size_t mosched_history_job_limit(const mosched_history *history) {
    return history->log->jobs.count;
}

double mosched_history_finish_time(const mosched_history *history, size_t job) {
    return job < history->submitted ? history->jobs[job].finish : NAN;
}

double mosched_history_job(const mosched_history *history, size_t job,
                           mosched_job_attribute attribute) {
    if (job >= history->submitted) {
        return NAN;
    }
    const past_job *past = &history->jobs[job];
    switch (attribute) {
    case MOSCHED_JOB_SUBMIT:
        return past->submit;
    case MOSCHED_JOB_ESTIMATE:
        return history->log->jobs.items[past->logged].estimate;
    case MOSCHED_JOB_RUNTIME:
        return isnan(past->finish) ? NAN : ms_runtime_as_cut(history->log, past->logged);
    case MOSCHED_JOB_WAIT:
    case MOSCHED_JOB_OUTCOME:
        return isnan(past->finish) ? NAN : mosched_log_get(history->log, past->logged, attribute);
    default:
        return mosched_log_get(history->log, past->logged, attribute);
    }
}

const char *mosched_history_job_name(const mosched_history *history, size_t job) {
    return job < history->submitted ? mosched_log_job_name(history->log, history->jobs[job].logged)
                                    : NULL;
}

size_t mosched_history_label_number(const mosched_history *history, size_t job,
                                    mosched_job_label label) {
    if (job >= history->submitted || (size_t)label >= MS_JOB_LABELS ||
        (label == MOSCHED_JOB_HOST && isnan(history->jobs[job].finish))) {
        return MOSCHED_NO_LABEL;
    }
    const uint32_t number = history->log->jobs.items[history->jobs[job].logged].labels[label];
    return number == MS_NO_LABEL ? MOSCHED_NO_LABEL : number;
}

const char *mosched_history_job_label(const mosched_history *history, size_t job,
                                      mosched_job_label label) {
    const size_t number = mosched_history_label_number(history, job, label);
    return number == MOSCHED_NO_LABEL ? NULL : ms_names_get(&history->log->labels[label], number);
}

size_t mosched_history_label_limit(const mosched_history *history, mosched_job_label label) {
    return (size_t)label < MS_JOB_LABELS ? ms_names_count(&history->log->labels[label]) : 0;
}

void *mosched_history_alloc(mosched_history *history, size_t count, size_t size) {
    void *memory = ms_arena_alloc(history->arena, count, size);
    if (!memory) {
        ms_history_lacks_memory(history);
    }
    return memory;
}

void mosched_history_warn(mosched_history *history, const char *format, ...) {
    va_list values;
    va_start(values, format);
    if (!ms_note_limited(history->notes, format, values)) {
        ms_history_lacks_memory(history);
    }
    va_end(values);
}

void mosched_history_fail(mosched_history *history, const char *format, ...) {
    char reason[MOSCHED_MESSAGE_SIZE];
    va_list values;
    va_start(values, format);
    (void)vsnprintf(reason, sizeof reason, format, values);
    va_end(values);
    if (history->fault.status == MOSCHED_OK) {
        ms_error_set(&history->fault, MOSCHED_FAILED, MS_NOWHERE,
                     "the predictor %s failed at %s s: %s", history->predictor->descriptor.name,
                     ms_exact(history->now).text, reason);
    }
}
