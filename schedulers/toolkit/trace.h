/* A search's front as it stood at growing amounts of effort, if the option `trace` asks for it. */
#ifndef MS_TOOLKIT_TRACE_H
#define MS_TOOLKIT_TRACE_H

#include "core/pareto/archive.h"
#include "mosched/scheduler.h"

typedef struct ms_snapshot {
    uint64_t evaluations;
    double seconds;
    ms_archive front; /* of scores alone, within the limits */
} ms_snapshot;

/* Zero is a trace that is off. */
typedef struct ms_trace {
    bool is_on, failed;
    const mosched_effort *effort;
    size_t objectives, points;
    MS_ARRAY(ms_snapshot) snapshots;
} ms_trace;

ms_trace *ms_trace_of(mosched_run *run);
/* Begins a snapshot, if the effort has grown by half since the last, or if it is the `last`. */
bool ms_trace_begin(ms_trace *trace, bool last);
/* Objectives past the problem's own are ignored. */
void ms_trace_add(ms_trace *trace, const ms_score *score);
/* Thins each snapshot as the runner would have. */
mosched_status ms_trace_finish(ms_trace *trace, mosched_error *error);
void ms_trace_free(ms_trace *trace);

#endif
