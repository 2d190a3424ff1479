/* How a log's jobs ended. */
#ifndef MS_LOGS_OUTCOMES_H
#define MS_LOGS_OUTCOMES_H

#include "core/model/log.h"

enum { MS_OUTCOMES = MOSCHED_JOB_TIMED_OUT + 1 };

/* The outcomes that count as failure, with the bit 1 << outcome for each. */
typedef unsigned ms_outcome_set;

#define MS_USUAL_FAILURES (1U << MOSCHED_JOB_FAILED | 1U << MOSCHED_JOB_TIMED_OUT)

/* SWF has no status for a timeout: some sites log it as a failure, and others as a cancellation. */
static inline mosched_job_outcome ms_outcome_of(const ms_logged_job *job) {
    const bool is_unfinished =
        job->outcome == MOSCHED_JOB_FAILED || job->outcome == MOSCHED_JOB_CANCELLED;
    return is_unfinished && job->runtime >= job->estimate ? MOSCHED_JOB_TIMED_OUT : job->outcome;
}

static inline bool ms_has_failed(const ms_logged_job *job, ms_outcome_set failures) {
    return failures >> ms_outcome_of(job) & 1U;
}

#endif
