/* Schedules as CSV: task,node,frequency,start,finish. */
#ifndef MS_MODEL_SCHEDULE_CSV_H
#define MS_MODEL_SCHEDULE_CSV_H

#include "core/base/text.h"
#include "mosched/schedule.h"

/* The schedule must be complete. */
void ms_schedule_write_csv(const mosched_schedule *schedule, ms_text *out);
/* Fills an empty schedule and completes it. Only `task` and `node` are needed. A `finish` that the
 * model does not give earns a warning. */
mosched_status ms_schedule_read_csv(const char *path, mosched_schedule *schedule,
                                    mosched_notes *notes, mosched_error *error);

typedef enum ms_starts {
    MS_STARTS_AS_GIVEN,
    MS_STARTS_AS_ORDER /* each task starts as early as the order of the given times allows */
} ms_starts;

typedef struct ms_schedule_sink {
    mosched_status (*take)(void *context, const mosched_schedule *schedule, mosched_error *error);
    void *context;
} ms_schedule_sink;

/* The same for a file that may hold several, told apart by a column `schedule`. */
mosched_status ms_schedules_read_csv(const char *path, const mosched_problem *problem,
                                     ms_starts starts, ms_schedule_sink sink, mosched_notes *notes,
                                     mosched_error *error);

#endif
