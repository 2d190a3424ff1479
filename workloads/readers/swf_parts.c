#include "workloads/readers/swf_parts.h"

#include <stdlib.h>

/* False if the row is another job with the same id. Only a job's first part has a submit time. */
static bool absorb(ms_logged_job *job, ms_swf_status *status, const ms_logged_job *row,
                   ms_swf_status row_status) {
    const bool row_is_part = ms_swf_is_part(row_status) || row->submit < 0;
    if (!ms_swf_is_part(*status)) {
        return row_is_part; /* the job's own row has the sum already */
    }
    if (!row_is_part) {
        *job = *row;
        *status = row_status;
    } else if (*status == MS_SWF_CONTINUED) {
        job->runtime = fmin(fmax(job->runtime, 0) + fmax(row->runtime, 0), MS_MAX_JOB_SECONDS);
        job->outcome =
            row_status == MS_SWF_LAST_PART_COMPLETED ? MOSCHED_JOB_COMPLETED : row->outcome;
        *status = row_status;
    }
    return true;
}

mosched_status ms_swf_join_parts(const ms_reading *reading, ms_swf_status *statuses,
                                 mosched_error *error) {
    mosched_log *log = reading->log;
    ms_logged_job *jobs = log->jobs.items;
    ms_names ids = {0};
    ms_tally joined = {0};
    size_t *latest = calloc(log->jobs.count, sizeof *latest); /* for each id, its job plus one */
    size_t kept = 0;
    size_t row = 0;
    for (; latest && row < log->jobs.count; row++) {
        const ms_span name = ms_span_of(mosched_log_job_name(log, row));
        const size_t id = ms_names_add(&ids, name);
        if (id == MS_NONE) {
            break;
        }
        const size_t job = latest[id] - 1;
        if (latest[id] && absorb(&jobs[job], &statuses[job], &jobs[row], statuses[row])) {
            ms_tally_add(&joined, jobs[row].line, name);
        } else {
            jobs[kept] = jobs[row];
            statuses[kept] = statuses[row];
            latest[id] = ++kept;
        }
    }
    free(latest);
    ms_names_free(&ids);
    if (row < log->jobs.count) {
        return MS_NO_MEMORY(error);
    }
    log->jobs.count = kept;
    return ms_tally_report(reading, &joined, "further row", "of a job that ran in parts",
                           "the job is replayed in one piece", error);
}
