/* What must come before and after each task in any schedule. */
#ifndef MS_EXACT_PATHS_H
#define MS_EXACT_PATHS_H

#include "schedulers/exact/linear.h"

/* The least time on one side of each task, transfers included. */
typedef struct ms_margins {
    double *on_type; /* [task][type]; infinite where the task cannot run */
    double *least;   /* by task, over the types */
} ms_margins;

typedef struct ms_task_paths {
    ms_margins heads; /* from 0 to the task's start */
    ms_margins tails; /* from its finish to the makespan */
    size_t type_count;
    double longest; /* no makespan is shorter */
} ms_task_paths;

mosched_status ms_task_paths_find(ms_task_paths *paths, const mosched_problem *problem,
                                  ms_arena *arena, mosched_error *error);

/* The least makespan if the task takes this long on this type. */
static inline double ms_path_through(const ms_task_paths *paths, size_t task, size_t type,
                                     double seconds) {
    const size_t at = task * paths->type_count + type;
    return paths->heads.on_type[at] + seconds + paths->tails.on_type[at];
}

/* The task's time in the mode; infinite if that alone breaks a cap on makespan or temperature. */
double ms_allowed_time(const ms_linear *linear, const ms_task_paths *paths,
                       const mosched_metrics *caps, size_t task, const ms_mode *mode);

#endif
