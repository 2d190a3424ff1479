/* What a run leaves behind. */
#ifndef MS_TOOLKIT_FRONT_H
#define MS_TOOLKIT_FRONT_H

#include "core/model/metrics.h"
#include "core/pareto/archive.h"
#include "mosched/solve.h"
#include "schedulers/toolkit/trace.h"

#define MS_NO_CERTIFICATE ((mosched_certificate){MOSCHED_NO_GAME, NAN})

struct mosched_front {
    ms_archive archive;
    mosched_notes *notes;
    size_t points; /* the most that it keeps in the end */
    uint64_t evaluations;
    double seconds;
    bool proven;
    ms_trace trace;
};

mosched_status ms_front_create(const mosched_problem *problem, mosched_front **front,
                               mosched_error *error);
/* Starts the run's effort, which must last until the front is finished, and its trace. */
void ms_front_begin(mosched_front *front, const mosched_options *options,
                    const mosched_settings *settings, mosched_effort *effort);
/* Shows the points to the trace. */
void ms_front_trace(mosched_front *front, bool last);
/* Thins it to the option `points`, and notes the effort. */
mosched_status ms_front_finish(mosched_front *front, mosched_error *error);

/* Takes over the schedule, and keeps it unless it is dominated. */
mosched_status ms_front_add(mosched_front *front, mosched_schedule *schedule,
                            const mosched_metrics *metrics, mosched_certificate certificate,
                            mosched_error *error);
/* The same for a log's point. The replay may be NULL. */
mosched_status ms_front_add_simulated(mosched_front *front, const mosched_problem *problem,
                                      mosched_options *options, mosched_replay *replay,
                                      const mosched_metrics *metrics, mosched_error *error);

#endif
