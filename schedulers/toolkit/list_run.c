#include "schedulers/toolkit/list_run.h"

#include "schedulers/toolkit/listing.h"

mosched_status ms_run_order(mosched_run *run, const double *priorities, const size_t **order,
                            mosched_error *error) {
    const mosched_problem *problem = mosched_run_problem(run);
    size_t *tasks = MS_RUN_NEW(run, size_t, ms_task_count(problem));
    double *ranks = MS_RUN_NEW(run, double, priorities ? 0 : ms_task_count(problem));
    if (!tasks || !ranks) {
        return MS_NO_MEMORY(error);
    }
    if (!priorities) {
        mosched_upward_ranks(problem, ranks);
    }
    *order = tasks;
    return mosched_order_by_priority(problem, priorities ? priorities : ranks, tasks, error);
}

bool ms_run_goes_on(mosched_run *run, size_t done) {
    enum { TASKS_BETWEEN_REPORTS = 64 };
    return done % TASKS_BETWEEN_REPORTS != 0 ||
           mosched_effort_advance(mosched_run_effort(run),
                                  (double)done / (double)ms_task_count(mosched_run_problem(run)));
}

mosched_status mosched_run_list(mosched_run *run, const double *priorities,
                                mosched_placement_rule rule, void *context, mosched_error *error) {
    const size_t *order = NULL;
    MS_TRY(ms_run_order(run, priorities, &order, error));
    mosched_builder_fill(mosched_run_builder(run), order, rule ? rule : ms_place_earliest_finish,
                         context);
    return mosched_run_propose_built(run, mosched_run_builder(run), error);
}
