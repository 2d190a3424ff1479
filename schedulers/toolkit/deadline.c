#include "schedulers/toolkit/deadline.h"

#include "core/base/math.h"
#include "core/model/schedule.h"
#include "core/pareto/effort.h"

#define MOST_HELD_BACK 0.5 /* a schedule takes at least as long to make as to check */

static mosched_status time_once(mosched_run *run, mosched_schedule *schedule,
                                const mosched_step *plan, double *seconds, mosched_error *error) {
    const mosched_metrics *metrics = NULL;
    const double began = ms_now();
    MS_TRY(ms_schedule_from_plan(schedule, plan, error));
    MS_TRY(mosched_evaluate(mosched_run_evaluator(run), schedule, &metrics, error));
    *seconds = ms_min(*seconds, ms_now() - began);
    return MOSCHED_OK;
}

mosched_status ms_run_time_check(mosched_run *run, const mosched_step *plan, mosched_error *error) {
    mosched_effort *effort = mosched_run_effort(run);
    mosched_schedule *schedule = NULL;
    if (isinf(effort->seconds)) {
        return MOSCHED_OK;
    }
    mosched_status status = mosched_schedule_create(mosched_run_problem(run), &schedule, error);
    effort->check_seconds = INFINITY;
    for (int i = 0; i < 2 && status == MOSCHED_OK; i++) { /* the first time is slow */
        status = time_once(run, schedule, plan, &effort->check_seconds, error);
    }
    mosched_schedule_free(schedule);
    return status;
}

size_t ms_points_wanted(const mosched_run *run) {
    return mosched_run_problem(run)->objective_count > 1 ? mosched_run_points(run) : 1;
}

void ms_run_hold_back(mosched_run *run, size_t points, size_t coming) {
    mosched_effort *effort = mosched_run_effort(run);
    const double expected =
        ms_min((double)points + (double)coming / 2, (double)ms_points_wanted(run));
    effort->reserve = ms_min(effort->check_seconds * expected, MOST_HELD_BACK * effort->seconds);
}
