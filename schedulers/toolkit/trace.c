#include "schedulers/toolkit/trace.h"

#include <stdlib.h>

#include "core/base/error.h"
#include "core/model/problem.h"
#include "core/pareto/effort.h"

bool ms_trace_begin(ms_trace *trace, bool last) {
    if (!trace->is_on) {
        return false;
    }
    const uint64_t spent = trace->effort->spent;
    if (trace->snapshots.count) {
        ms_snapshot *latest = &trace->snapshots.items[trace->snapshots.count - 1];
        if (!last && spent <= latest->evaluations + latest->evaluations / 2) {
            return false;
        }
        if (latest->evaluations == spent) {
            ms_archive_free(&latest->front);
            *latest = (ms_snapshot){spent, ms_effort_elapsed(trace->effort), latest->front};
            return true;
        }
    }
    const ms_snapshot fresh = {
        spent, ms_effort_elapsed(trace->effort), {.objectives = trace->objectives}};
    trace->failed = trace->failed || !MS_PUSH(trace->snapshots, fresh);
    return !trace->failed;
}

void ms_trace_add(ms_trace *trace, const ms_score *score) {
    ms_score own = {0};
    memcpy(own.objective, score->objective, trace->objectives * sizeof *own.objective);
    if (score->violation == 0 &&
        ms_archive_add(&trace->snapshots.items[trace->snapshots.count - 1].front, &own, NULL,
                       NULL) != MOSCHED_OK) {
        trace->failed = true;
    }
}

void mosched_run_trace(mosched_run *run, const mosched_archive *archive) {
    ms_trace *trace = ms_trace_of(run);
    const size_t count = ms_trace_begin(trace, false) ? mosched_archive_count(archive) : 0;
    for (size_t i = 0; i < count; i++) {
        const ms_score score =
            ms_score_of(mosched_run_problem(run), mosched_archive_metrics(archive, i));
        ms_trace_add(trace, &score);
    }
}

mosched_status ms_trace_finish(ms_trace *trace, mosched_error *error) {
    trace->effort = NULL; /* the run's, which the trace outlives */
    for (size_t i = 0; i < trace->snapshots.count; i++) {
        MS_TRY(ms_archive_thin(&trace->snapshots.items[i].front, trace->points, error));
    }
    return trace->failed ? MS_NO_MEMORY(error) : MOSCHED_OK;
}

void ms_trace_free(ms_trace *trace) {
    for (size_t i = 0; i < trace->snapshots.count; i++) {
        ms_archive_free(&trace->snapshots.items[i].front);
    }
    free(trace->snapshots.items);
}
