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
    uint64_t evaluations;
    double seconds;
    bool proven;
    ms_trace trace;
};

mosched_status ms_front_create(const mosched_problem *problem, mosched_front **front,
                               mosched_error *error);
/* Takes over the schedule, and keeps it unless it is dominated. */
mosched_status ms_front_add(mosched_front *front, mosched_schedule *schedule,
                            const mosched_metrics *metrics, mosched_certificate certificate,
                            mosched_error *error);

#endif
