#include "schedulers/toolkit/pace.h"

#include <stdio.h>

#include "schedulers/toolkit/list_run.h"

#define MINUTE 6e10
#define MOST_WORK (2 * MINUTE)
#define WORK_BETWEEN_LOOKS 5e8

const mosched_option MS_PATIENT = MS_PATIENT_OPTION;

mosched_status ms_pace_afford(const ms_pace *pace, double work, mosched_error *error) {
    if (work <= MOST_WORK ||
        mosched_options_flag(mosched_run_options(pace->run), MS_PATIENT.name)) {
        return MOSCHED_OK;
    }
    const mosched_problem *problem = mosched_run_problem(pace->run);
    const bool in_hours = work >= 120 * MINUTE;
    char time[64] = "minutes or more";
    if (!pace->is_vague) {
        (void)snprintf(time, sizeof time, "roughly %.0f %s",
                       work / (in_hours ? 60 * MINUTE : MINUTE), in_hours ? "hours" : "minutes");
    }
    return MS_BAD(error, MS_NOWHERE,
                  "%zu tasks on %zu nodes would take it %s, since %s; %s, or give it "
                  "'patient: true' and wait",
                  ms_task_count(problem), ms_node_count(problem), time, pace->cause, pace->advice);
}

mosched_status ms_pace_keep(ms_pace *pace, size_t done, mosched_error *error) {
    const double lately = pace->work - pace->work_at_look;
    if (lately < WORK_BETWEEN_LOOKS) {
        return MOSCHED_OK;
    }
    const double each = lately / ms_max(1, (double)(done - pace->done_at_look));
    const size_t left = ms_task_count(mosched_run_problem(pace->run)) - done;
    pace->work_at_look = pace->work;
    pace->done_at_look = done;
    return ms_pace_afford(pace, pace->work + each * (double)left, error);
}
