/* Runs a predictor, and keeps the future from it. Jobs have their numbers in the log, and times
 * never go back. */
#ifndef MS_BATCH_HISTORY_H
#define MS_BATCH_HISTORY_H

#include "core/model/log.h"
#include "mosched/predictor.h"

extern const mosched_predictor ms_user_predictor;

/* `predictor` holds a predictor's options; NULL stands for `user`. The history lives in the arena.
 */
mosched_status ms_history_begin(const mosched_log *log, const mosched_options *predictor,
                                ms_arena *arena, mosched_notes *notes, mosched_history **history,
                                mosched_error *error);
/* Before the arena is freed, even after a failure. `history` may be NULL. */
void ms_history_end(mosched_history *history);
/* The prediction is positive, and no more than the job's estimate unless the log keeps overruns. */
mosched_status ms_history_submit(mosched_history *history, size_t job, double now,
                                 double *prediction, mosched_error *error);
/* From now on the predictor knows the job's runtime, as cut, and its outcome. */
mosched_status ms_history_finish(mosched_history *history, size_t job, double now,
                                 mosched_error *error);
/* What a submitted job's predictor said. A job without an estimate has its runtime for one, and
 * this figure, unlike the one above, is not cut there. */
double ms_history_prediction(const mosched_history *history, size_t job);

/* For the built-in predictors. */
mosched_notes *ms_history_notes(const mosched_history *history);
void ms_history_lacks_memory(mosched_history *history);
/* These two show the future, for the predictors that are meant to know it. The second takes a
 * number that a predictor was given, and returns the job's in the log. */
const mosched_log *ms_history_log(const mosched_history *history);
size_t ms_history_logged(const mosched_history *history, size_t number);

/* What a scheduler plans by. A NaN stays one. */
static inline double ms_prediction_as_cut(const mosched_log *log, size_t job, double prediction) {
    const double estimate = mosched_log_get(log, job, MOSCHED_JOB_ESTIMATE);
    return !log->keeps_overruns && estimate < prediction ? estimate : prediction;
}

#endif
