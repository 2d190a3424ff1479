/* A log's insides, for the readers and the simulator. */
#ifndef MS_MODEL_LOG_H
#define MS_MODEL_LOG_H

#include "core/base/bounds.h"
#include "core/base/digest.h"
#include "core/base/names.h"
#include "core/base/quantity.h"
#include "core/model/speedup.h"
#include "mosched/log.h"

enum { MS_JOB_LABELS = MOSCHED_JOB_WORKFLOW + 1 };

#define MS_NO_LABEL UINT32_MAX
#define MS_JOB_DURATION ((ms_quantity){MS_SECONDS, 0, MS_MAX_JOB_SECONDS, true})

typedef struct ms_logged_job {
    double submit, runtime;
    double estimate, wait, memory; /* NaN where the log has none */
    double beta;
    size_t name; /* an offset into the log's `name_bytes` */
    uint32_t width, nodes;
    uint32_t labels[MS_JOB_LABELS]; /* into the log's `labels`, or MS_NO_LABEL */
    uint32_t line;
    mosched_job_outcome outcome;
    bool whole_nodes;
} ms_logged_job;

struct mosched_log {
    ms_arena arena;
    ms_place source; /* a reader moves this along */
    MS_ARRAY(ms_logged_job) jobs;
    MS_ARRAY(char) name_bytes;
    ms_names labels[MS_JOB_LABELS];
    MS_ARRAY(mosched_dependency) dependencies; /* once finished, by job and then predecessor */
    ms_speedup_model speedup;
    size_t processors, nodes; /* of the machine that it came from; 0 where it does not say */
    double origin;            /* the local date at time 0, in seconds from 1970, if it is `dated` */
    bool dated;
    bool keeps_overruns; /* a job that outruns its estimate is not cut there */
    bool has_feedback;   /* a job that has predecessors goes by them, and not by its submit time */
    bool finished;
};

/* A job with every default, and no submit time, runtime or width. */
ms_logged_job ms_blank_job(void);
/* Adds a copy of the job, with this name and the current line. Its numbers are not checked. */
mosched_status ms_log_append(mosched_log *log, ms_span name, const ms_logged_job *job,
                             mosched_error *error);
/* `name` must not point into the log. False if memory ran out. */
bool ms_log_rename(mosched_log *log, size_t job, ms_span name);
/* Labels a job that is in the log, or will be. Empty text is no label. */
mosched_status ms_log_label(mosched_log *log, ms_logged_job *job, mosched_job_label label,
                            ms_span text, mosched_error *error);

/* What a problem's digest leaves out, and only some policies can tell: whether a prediction may
 * pass the estimate, which jobs have no estimate, and the calendar that dated outages go by. */
ms_hash ms_log_hash_details(const mosched_log *log);

/* Refuses a finished log, and a job that it does not have. */
mosched_status ms_log_check_job(const mosched_log *log, size_t job, mosched_error *error);

/* For jobs that have moved. `numbers` has each one's new number, or MS_NONE if it is gone. */
void ms_log_renumber_dependencies(mosched_log *log, const size_t *numbers);
/* Sorts them, joins repeated ones, and refuses a cycle. */
mosched_status ms_log_finish_dependencies(mosched_log *log, mosched_error *error);

/* The runtime that is replayed, and that a predictor should aim at. */
static inline double ms_runtime_as_cut(const mosched_log *log, size_t job) {
    const ms_logged_job *logged = &log->jobs.items[job];
    return !log->keeps_overruns && logged->estimate < logged->runtime ? logged->estimate
                                                                      : logged->runtime;
}

/* As recorded. A job with no recorded wait is taken to have started at once. A given schedule's
 * wait is negative where feedback has moved the submission forward. */
static inline double ms_logged_start(const ms_logged_job *job) {
    return job->submit + (isnan(job->wait) ? 0 : job->wait);
}

/* The same; nothing is cut. */
static inline double ms_logged_end(const ms_logged_job *job) {
    return ms_logged_start(job) + job->runtime;
}

static inline double ms_logged_end_as_cut(const mosched_log *log, size_t job) {
    return ms_logged_start(&log->jobs.items[job]) + ms_runtime_as_cut(log, job);
}

static inline size_t ms_workflow_count(const mosched_log *log) {
    return ms_names_count(&log->labels[MOSCHED_JOB_WORKFLOW]);
}

static inline bool ms_is_workflow_task(const mosched_log *log, size_t job) {
    return log->jobs.items[job].labels[MOSCHED_JOB_WORKFLOW] != MS_NO_LABEL;
}

/* Of a job that has predecessors, however soon they end. */
static inline double ms_earliest_submit(const mosched_log *log, size_t job) {
    return log->has_feedback && !ms_is_workflow_task(log, job) ? 0 : log->jobs.items[job].submit;
}

static inline ms_place ms_job_place(const mosched_log *log, size_t job) {
    return (ms_place){log->source.file, log->jobs.items[job].line};
}

#endif
