/* A log's insides, for the readers and the simulator. */
#ifndef MS_MODEL_LOG_H
#define MS_MODEL_LOG_H

#include "core/base/names.h"
#include "mosched/log.h"

enum { MS_JOB_LABELS = MOSCHED_JOB_HOST + 1 };

#define MS_NO_LABEL UINT32_MAX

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
    size_t processors, nodes; /* of the machine that it came from; 0 where it does not say */
    bool keeps_overruns;      /* a job that outruns its estimate is not cut there */
    bool finished;
};

static inline ms_place ms_job_place(const mosched_log *log, size_t job) {
    return (ms_place){log->source.file, log->jobs.items[job].line};
}

#endif
