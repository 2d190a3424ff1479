/* One point of a result folder, with its schedule, read from that folder alone. */
#ifndef MS_STORE_STORED_POINT_H
#define MS_STORE_STORED_POINT_H

#include "experiments/store/replay_files.h"
#include "mosched/registry.h"
#include "mosched/schedule.h"

typedef struct ms_stored_point {
    ms_arena arena;
    const char *files[MS_REPLAY_FILES]; /* the paths of those that a log's point has; else NULL */
    /* The rest is of a graph's point. */
    mosched_graph *graph;
    mosched_platform *platform;
    mosched_problem *problem; /* without the run's objectives and limits */
    mosched_schedule *schedule;
} ms_stored_point;

/* `id` is as in fronts.csv. Free the point even after a failure. */
mosched_status ms_stored_point_load(const mosched_registry *registry, const char *folder,
                                    const char *id, ms_stored_point *point, mosched_error *error);
void ms_stored_point_free(ms_stored_point *point);

#endif
