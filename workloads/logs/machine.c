#include "workloads/logs/machine.h"

#include <stdlib.h>

#include "core/base/math.h"
#include "core/base/sort.h"

static bool is_usable(const ms_logged_job *job) {
    return ms_skip_reason_of(job) == MS_SKIP_REASONS;
}

static double widest_job(const mosched_log *log) {
    double widest = 0;
    for (size_t i = 0; i < log->jobs.count; i++) {
        widest = is_usable(&log->jobs.items[i]) ? ms_max(widest, log->jobs.items[i].width) : widest;
    }
    return widest;
}

/* Sweeps over the recorded starts, with the running jobs in a heap by their ends. */
static mosched_status find_peak_use(const mosched_log *log, double *peak, mosched_error *error) {
    const ms_logged_job *jobs = log->jobs.items;
    ms_keyed *starts = malloc((2 * log->jobs.count + 1) * sizeof *starts);
    size_t count = 0;
    if (!starts) {
        return MS_NO_MEMORY(error);
    }
    for (size_t i = 0; i < log->jobs.count; i++) {
        if (is_usable(&jobs[i]) && !isnan(jobs[i].wait)) {
            starts[count++] = (ms_keyed){ms_logged_start(&jobs[i]), i};
        }
    }
    ms_sort_keyed(starts, starts + count, count);
    ms_heap running = {.items = starts + count};
    double used = 0;
    for (size_t i = 0; i < count; i++) {
        const ms_logged_job *job = &jobs[starts[i].index];
        while (running.count && running.items[0].key <= starts[i].key) {
            used -= jobs[ms_heap_pop(&running).index].width;
        }
        ms_heap_push(&running, (ms_keyed){ms_logged_end(job), starts[i].index});
        used += job->width;
        *peak = ms_max(*peak, used);
    }
    free(starts);
    return MOSCHED_OK;
}

static mosched_status estimate_size(const ms_reading *reading, mosched_error *error) {
    mosched_log *log = reading->log;
    const double widest = widest_job(log);
    double peak = 0;
    MS_TRY(find_peak_use(log, &peak, error));
    log->processors = (size_t)ms_min(ms_max(peak, widest), MS_MAX_JOB_WIDTH);
    reading->workload->size_estimated = true;
    if (widest == 0) {
        return MOSCHED_OK; /* it has no jobs, and is about to be refused */
    }
    return ms_note(reading->notes, error, (ms_place){reading->file, 0},
                   "it does not state its machine's size; that is taken to be %zu processor%s, %s; "
                   "'processors' sets it",
                   log->processors, ms_plural(log->processors),
                   peak < widest ? "as in the widest job" : "the most that were in use at once");
}

/* Nodes keep their cores, if the new size allows that. */
static void resize(mosched_log *log, size_t processors) {
    if (log->processors && log->nodes && processors != log->processors) {
        const size_t cores = log->processors % log->nodes == 0 ? log->processors / log->nodes : 0;
        log->nodes = cores && processors % cores == 0 ? processors / cores : 0;
    }
    log->processors = processors;
}

mosched_status ms_log_size_machine(const ms_reading *reading, size_t processors,
                                   mosched_error *error) {
    mosched_log *log = reading->log;
    if (processors) {
        resize(log, processors);
    } else if (log->processors == 0) {
        MS_TRY(estimate_size(reading, error));
    }
    log->nodes = log->nodes <= log->processors ? log->nodes : 0;
    return MOSCHED_OK;
}
