/* The makespan that the sheer amount of work needs. */
#ifndef MS_EXACT_LOAD_H
#define MS_EXACT_LOAD_H

#include "schedulers/exact/paths.h"

/* The tasks with at least this head and tail all run in the makespan less the two. */
typedef struct ms_window {
    double head, tail;
} ms_window;

typedef struct ms_load {
    double *worth;     /* by type: of a node's second, against the other types' */
    ms_window crowded; /* the window that needs the longest makespan; it holds a task */
    double makespan;   /* none is shorter */
} ms_load;

mosched_status ms_load_find(ms_load *load, const mosched_problem *problem,
                            const ms_task_paths *paths, ms_arena *arena, mosched_error *error);

static inline bool ms_window_holds(ms_window window, const ms_task_paths *paths, size_t task) {
    return paths->heads.least[task] >= window.head && paths->tails.least[task] >= window.tail;
}

/* The type on which the task's time is worth least. */
size_t ms_suited_type(const mosched_problem *problem, const double *worth, size_t task);

#endif
