#include "workloads/predictors/scoring.h"

#include "core/base/math.h"
#include "core/base/sort.h"

/* A job that finishes at the very time of a submit is known by then. */
static mosched_status follow(const mosched_log *log, mosched_history *history, size_t count,
                             ms_heap unfinished, double *predictions, mosched_error *error) {
    for (size_t job = 0; job < count; job++) {
        const ms_logged_job *logged = &log->jobs.items[job];
        while (unfinished.count && unfinished.items[0].key <= logged->submit) {
            const ms_keyed finished = ms_heap_pop(&unfinished);
            MS_TRY(ms_history_finish(history, finished.index, finished.key, error));
        }
        predictions[job] = NAN;
        if (!log->processors || logged->width <= log->processors) {
            MS_TRY(ms_history_submit(history, job, logged->submit, &predictions[job], error));
            predictions[job] = ms_history_prediction(history, job);
            ms_heap_push(&unfinished, (ms_keyed){ms_logged_end_as_cut(log, job), job});
        }
    }
    return MOSCHED_OK;
}

mosched_status ms_predict_first(const mosched_log *log, const mosched_options *predictor,
                                size_t count, mosched_notes *notes, double *predictions,
                                mosched_error *error) {
    ms_arena arena = {0};
    mosched_history *history = NULL;
    const ms_heap unfinished = {.items = MS_ROOM(&arena, ms_keyed, count)};
    mosched_status status = ms_history_begin(log, predictor, &arena, notes, &history, error);
    if (status == MOSCHED_OK) {
        status = follow(log, history, count, unfinished, predictions, error);
    }
    ms_history_end(history);
    ms_arena_free(&arena);
    return status;
}

mosched_status mosched_predict(const mosched_log *log, const mosched_options *predictor,
                               mosched_notes *notes, double *predictions, mosched_error *error) {
    if (!log->finished) {
        return MS_BAD(error, MS_NOWHERE, "the log must be finished first");
    }
    MS_TRY(ms_predict_first(log, predictor, log->jobs.count, notes, predictions, error));
    for (size_t job = 0; job < log->jobs.count; job++) {
        predictions[job] = ms_prediction_as_cut(log, job, predictions[job]);
    }
    return MOSCHED_OK;
}

void ms_errors_add(ms_errors *errors, double prediction, double runtime) {
    if (!isnan(prediction)) {
        errors->jobs++;
        errors->underestimates += prediction < runtime;
        errors->absolute += fabs(prediction - runtime);
        errors->excess += prediction - runtime;
        errors->accuracy += ms_min(prediction, runtime) / ms_max(prediction, runtime);
    }
}
