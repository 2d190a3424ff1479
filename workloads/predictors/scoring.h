/* A predictor on a log's own timeline, and its errors there. */
#ifndef MS_PREDICTORS_SCORING_H
#define MS_PREDICTORS_SCORING_H

#include "core/batch/history.h"

/* mosched_predict for the first `count` jobs, but a job with no estimate is not cut at its runtime.
 */
mosched_status ms_predict_first(const mosched_log *log, const mosched_options *predictor,
                                size_t count, mosched_notes *notes, double *predictions,
                                mosched_error *error);

/* Zero has no jobs. */
typedef struct ms_errors {
    size_t jobs, underestimates;
    double absolute, excess, accuracy; /* sums */
} ms_errors;

/* A prediction of NaN counts for nothing. */
void ms_errors_add(ms_errors *errors, double prediction, double runtime);

#endif
