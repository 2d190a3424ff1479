#include "workloads/logs/profile.h"

static double ratio(double total, double count) {
    return count > 0 ? total / count : NAN;
}

static void count_dependencies(const mosched_log *log, ms_log_profile *p) {
    size_t last = MS_NONE;
    for (size_t i = 0; i < log->dependencies.count; i++) {
        const mosched_dependency *d = &log->dependencies.items[i];
        if (log->jobs.items[d->job].width <= log->processors &&
            log->jobs.items[d->predecessor].width <= log->processors) {
            p->dependencies++;
            p->dependent_jobs += d->job != last;
            last = d->job;
        }
    }
}

ms_log_profile ms_log_profile_of(const mosched_log *log) {
    ms_log_profile p = {.first_submit = NAN, .last_submit = NAN};
    double runtimes = 0;
    double waits = 0;
    size_t with_wait = 0;
    for (size_t i = 0; i < log->jobs.count; i++) {
        const ms_logged_job *job = &log->jobs.items[i];
        if (job->width > log->processors) {
            p.first_too_wide = p.too_wide++ ? p.first_too_wide : i;
            continue;
        }
        const double runtime = ms_runtime_as_cut(log, i);
        p.first_submit = p.jobs++ ? p.first_submit : job->submit;
        p.last_submit = job->submit;
        p.widest = job->width > p.widest ? job->width : p.widest;
        p.without_estimate += isnan(job->estimate) != 0;
        p.overruns += job->runtime > job->estimate;
        p.work += runtime * job->width;
        p.work_cut += (job->runtime - runtime) * job->width;
        runtimes += runtime;
        if (!isnan(job->wait)) {
            waits += job->wait;
            with_wait++;
        }
    }
    p.load = ratio(p.work, (double)log->processors * (p.last_submit - p.first_submit));
    p.mean_runtime = ratio(runtimes, (double)p.jobs);
    p.mean_recorded_wait = ratio(waits, (double)with_wait);
    count_dependencies(log, &p);
    return p;
}
