#include "core/batch/sizes.h"

#include "core/base/math.h"

ms_speedup_curve ms_job_curve(const mosched_problem *problem, const ms_batch_job *job) {
    return ms_speedup_curve_of(&problem->log->speedup,
                               mosched_log_job_name(problem->log, job->logged), job->width);
}

static size_t rounded_up(size_t total, size_t parts) {
    return (total - 1) / parts + 1;
}

/* A size is counted in the units of an ms_demand. */
static size_t cores_in_unit(const ms_batch_job *job) {
    return rounded_up(job->width, ms_units_of(job));
}

static uint32_t width_of(const ms_batch_job *job, size_t units) {
    return units == ms_units_of(job) ? job->width : (uint32_t)(units * cores_in_unit(job));
}

static size_t fewest_units(const mosched_problem *problem, const ms_batch_job *job) {
    return rounded_up(ms_units_of(job), problem->log->speedup.shrink);
}

static size_t most_units(const mosched_problem *problem, const ms_batch_job *job) {
    return ms_min_size(ms_units_of(job) * problem->log->speedup.grow,
                       ms_room_for(&problem->batch, problem->platform, job));
}

uint32_t ms_narrowest(const mosched_problem *problem, const ms_batch_job *job) {
    return (uint32_t)ms_min_size(width_of(job, fewest_units(problem, job)), job->width);
}

uint32_t ms_widest(const mosched_problem *problem, const ms_batch_job *job) {
    return width_of(job, most_units(problem, job));
}

size_t ms_job_widths(const mosched_problem *problem, const ms_batch_job *job,
                     uint32_t widths[MS_MOST_SIZES]) {
    const size_t fewest = fewest_units(problem, job);
    const size_t most = most_units(problem, job);
    size_t count = 0;
    for (size_t parts = MS_MOST_SIZE_RANGE; parts > 1; parts /= 2) {
        const size_t units = rounded_up(ms_units_of(job), parts);
        const uint32_t width = width_of(job, units < fewest ? fewest : units);
        if (width < job->width && (count == 0 || width > widths[count - 1])) {
            widths[count++] = width;
        }
    }
    widths[count++] = job->width;
    for (size_t units = ms_units_of(job); units < most;) {
        units = ms_min_size(2 * units, most);
        widths[count++] = width_of(job, units);
    }
    return count;
}

double ms_resizing_factor(const ms_batch_job *job, const ms_speedup_curve *curve, size_t width) {
    return ms_speedup(curve, job->width) / ms_speedup(curve, (double)width);
}

ms_batch_job ms_resized(const ms_batch_job *job, double factor, uint32_t width) {
    ms_batch_job resized = *job;
    resized.runtime *= factor;
    resized.estimate *= factor;
    resized.width = width;
    if (job->nodes && width != job->width) {
        resized.nodes = (uint32_t)rounded_up(width, cores_in_unit(job));
    }
    return resized;
}
