/* Reads a problem's cells, and keeps of each what the study needs. */
#include <stdlib.h>

#include "core/base/math.h"
#include "experiments/stats/study_parts.h"

/* Without a feasible schedule the makespan is infinite, which gives the worst of both. */
static void rate_fastest(const ms_plan_problem *problem, double makespan, ms_study_run *run) {
    run->value[MS_MEASURE_SLR] =
        problem->critical_path > 0 ? makespan / problem->critical_path : NAN;
    run->value[MS_MEASURE_SPEEDUP] =
        problem->serial_time > 0 ? problem->serial_time / makespan : NAN;
}

static mosched_status take_points(const ms_problem_work *work, size_t index, const ms_cell *cell,
                                  mosched_error *error) {
    const ms_plan_problem *problem = work->problem->plan;
    ms_run_points *front = &work->stored[index];
    /* One block, with the values after the ids. */
    front->ids = calloc(cell->point_count + 1, sizeof(size_t) + work->objectives * sizeof(double));
    if (!front->ids) {
        return MS_NO_MEMORY(error);
    }
    double *values = (void *)&front->ids[cell->point_count];
    double makespan = INFINITY;
    front->points.values = values;
    for (size_t i = 0; i < cell->point_count; i++) {
        const ms_cell_point *point = &cell->points[i];
        const ms_score score = ms_problem_score(problem, &point->metrics, point->violation);
        for (size_t k = 0; point->violation == 0 && k < work->objectives; k++) {
            *values++ = score.objective[k];
            if (!isfinite(score.objective[k])) {
                return MS_BAD(error, ((ms_place){work->study->plan->home, 0}),
                              "point %zu has no finite %s", work->planned[index].first_id + i,
                              mosched_metric_name(problem->objectives[k]));
            }
        }
        work->runs[index].met_failures |= point->metrics.value[MOSCHED_NODE_FAILURES] > 0;
        if (point->violation == 0) {
            front->ids[front->points.count++] = work->planned[index].first_id + i;
            makespan = fmin(makespan, point->metrics.value[MOSCHED_MAKESPAN]);
        }
    }
    rate_fastest(problem, makespan, &work->runs[index]);
    return MOSCHED_OK;
}

static mosched_status take_cell(const ms_problem_work *work, size_t index, const ms_cell *cell,
                                mosched_error *error) {
    ms_study_run *run = &work->runs[index];
    if (cell->status == MS_RUN_FAILED) {
        run->outcome = MS_OUTCOME_FAILED;
        return MOSCHED_OK;
    }
    MS_TRY(take_points(work, index, cell, error));
    run->points = work->stored[index].points.count;
    run->outcome = run->points ? MS_OUTCOME_FRONT : MS_OUTCOME_EMPTY;
    run->evaluations = cell->evaluations;
    run->seconds = cell->seconds;
    run->threads = cell->threads > 0 ? (double)cell->threads : NAN; /* an old cell does not say */
    return MOSCHED_OK;
}

/* Points are numbered by the manifest's counts. A rerun that was stopped can leave those behind. */
static mosched_status load_cell(const ms_plan *plan, const ms_plan_run *run, ms_cell *cell,
                                mosched_error *error) {
    MS_TRY(ms_cell_load(plan->home, &run->key, cell, error));
    return cell->point_count == run->points
               ? MOSCHED_OK
               : MS_BAD(error, cell->root.place,
                        "this run has %zu point%s, but the manifest says %zu", cell->point_count,
                        ms_plural(cell->point_count), run->points);
}

static mosched_status load_run(void *context, size_t index, mosched_error *error) {
    const ms_problem_work *work = context;
    work->stored[index].points.dimensions = work->objectives;
    work->runs[index] = (ms_study_run){
        .outcome = MS_OUTCOME_ABSENT, .evaluations = NAN, .seconds = NAN, .threads = NAN};
    rate_fastest(work->problem->plan, INFINITY, &work->runs[index]);
    if (!work->planned[index].is_tabulated) {
        return MOSCHED_OK;
    }
    ms_cell cell;
    mosched_status status = load_cell(work->study->plan, &work->planned[index], &cell, error);
    if (status == MOSCHED_OK) {
        status = take_cell(work, index, &cell, error);
    } else if (status != MOSCHED_NO_MEMORY && error) {
        const mosched_error cause = *error;
        ms_error_set(error, status, MS_NOWHERE,
                     "%.800s; running the experiment into the folder again mends it",
                     cause.message);
    }
    ms_cell_free(&cell);
    return status;
}

mosched_status ms_study_load(ms_problem_work *work, mosched_error *error) {
    work->stored = MS_NEW(&work->arena, ms_run_points, work->count);
    return work->stored ? ms_study_each(work->count, load_run, work, error) : MS_NO_MEMORY(error);
}

void ms_study_unload(ms_problem_work *work) {
    for (size_t i = 0; work->stored && i < work->count; i++) {
        free(work->stored[i].ids);
    }
    ms_arena_free(&work->arena);
}
