#include "workloads/logs/intake.h"

mosched_status ms_log_admit(const ms_reading *reading, mosched_error *error) {
    mosched_log *log = reading->log;
    size_t kept = 0;
    for (size_t i = 0; i < log->jobs.count; i++) {
        const ms_logged_job *job = &log->jobs.items[i];
        if (job->submit < 0) {
            reading->workload->skipped[MS_SKIP_NO_SUBMIT]++;
        } else if (job->runtime <= 0) {
            reading->workload->skipped[MS_SKIP_NO_RUNTIME]++;
        } else if (job->width == 0) {
            reading->workload->skipped[MS_SKIP_NO_WIDTH]++;
        } else {
            log->jobs.items[kept++] = *job;
        }
    }
    log->jobs.count = kept;
    return mosched_log_finish(log, error);
}
