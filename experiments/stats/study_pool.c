/* Pools a problem's runs: each scheduler's front, the shared scale, and the reference set. */
#include "core/base/math.h"
#include "core/pareto/archive.h"
#include "experiments/report/rounding.h"
#include "experiments/stats/study_parts.h"

/* The points that are kept for plots: of one front, and of the whole study. */
enum { FEWEST_KEPT = 10, MOST_KEPT = 200, ALL_KEPT = 200000 };

typedef struct range {
    double lowest, highest;
} range;

/* The fronts' points that no other dominates. */
static mosched_status pool_of(const ms_run_points *fronts, size_t count, ms_arena *arena,
                              ms_run_points *pool, mosched_error *error) {
    const size_t width = fronts[0].points.dimensions;
    size_t total = 0;
    for (size_t i = 0; i < count; i++) {
        total += fronts[i].points.count;
    }
    double *values = MS_ROOM(arena, double, total *width);
    size_t *ids = MS_ROOM(arena, size_t, total);
    bool *is_kept = MS_NEW(arena, bool, total);
    if (arena->failed) {
        return MS_NO_MEMORY(error);
    }
    for (size_t i = 0, at = 0; i < count; at += fronts[i++].points.count) {
        if (fronts[i].points.count) {
            memcpy(&values[at * width], fronts[i].points.values,
                   fronts[i].points.count * width * sizeof *values);
            memcpy(&ids[at], fronts[i].ids, fronts[i].points.count * sizeof *ids);
        }
    }
    MS_TRY(ms_mark_nondominated((ms_points){values, total, width}, is_kept, error));
    *pool = (ms_run_points){{values, 0, width}, ids};
    for (size_t i = 0; i < total; i++) {
        if (is_kept[i]) {
            memmove(&values[pool->points.count * width], &values[i * width],
                    width * sizeof *values);
            ids[pool->points.count++] = ids[i];
        }
    }
    return MOSCHED_OK;
}

/* The least crowded `keep` of a pool. Each member's solution points at its id. */
static mosched_status thin(const ms_run_points *pool, size_t keep, ms_archive *thinned,
                           mosched_error *error) {
    *thinned = (ms_archive){.objectives = pool->points.dimensions};
    for (size_t i = 0; i < pool->points.count; i++) {
        ms_member member = {.solution = &pool->ids[i], .birth = i};
        memcpy(member.score.objective, ms_points_row(pool->points, i),
               thinned->objectives * sizeof(double));
        if (!MS_PUSH(thinned->members, member)) {
            return MS_NO_MEMORY(error);
        }
    }
    return ms_archive_thin(thinned, keep, error);
}

/* Turns an objective back into its metric. */
static double as_metric(const ms_problem_work *work, size_t objective, double value) {
    return ms_is_maximized(work->problem->plan->objectives[objective]) ? -value : value;
}

static mosched_status keep_front(const ms_problem_work *work, const ms_archive *thinned,
                                 ms_study_entry *entry, mosched_error *error) {
    ms_study_point *front = ms_study_keep(work->study, thinned->members.count, sizeof *front);
    if (!front) {
        return MS_NO_MEMORY(error);
    }
    for (size_t i = 0; i < thinned->members.count; i++) {
        const ms_member *member = &thinned->members.items[i];
        front[i].id = *(const size_t *)member->solution;
        for (size_t k = 0; k < work->objectives; k++) {
            front[i].value[k] = as_metric(work, k, member->score.objective[k]);
        }
    }
    entry->front = front;
    entry->front_count = thinned->members.count;
    return MOSCHED_OK;
}

static mosched_status pool_scheduler(ms_problem_work *work, size_t index, ms_run_points *pool,
                                     mosched_error *error) {
    const size_t fair = ALL_KEPT / (work->study->plan->problem_count * work->schedulers);
    ms_study_entry *entry = &work->problem->entries[index];
    MS_TRY(pool_of(&work->fronts[index * work->repeats], work->repeats, &work->arena, pool, error));
    entry->pooled_count = pool->points.count;
    ms_archive thinned;
    mosched_status status = thin(
        pool, fair < FEWEST_KEPT ? FEWEST_KEPT : ms_min_size(fair, MOST_KEPT), &thinned, error);
    if (status == MOSCHED_OK) {
        status = keep_front(work, &thinned, entry, error);
    }
    ms_archive_free(&thinned);
    return status;
}

static range range_of(const ms_run_points *fronts, size_t count, size_t objective) {
    range found = {INFINITY, -INFINITY};
    for (const ms_run_points *front = fronts; front < fronts + count; front++) {
        for (size_t i = 0; i < front->points.count; i++) {
            found.lowest = ms_min(found.lowest, ms_points_row(front->points, i)[objective]);
            found.highest = ms_max(found.highest, ms_points_row(front->points, i)[objective]);
        }
    }
    return found;
}

/* The scale spans the schedulers' pooled fronts, as trace.csv's does. Where those are a single
 * value each, or all the same one, they say nothing of how bad a run can be, so it spans all runs.
 */
static void set_frame(const ms_problem_work *work, const ms_run_points *pools) {
    ms_study_problem *problem = work->problem;
    problem->frame.objectives = work->objectives;
    for (size_t k = 0; k < work->objectives; k++) {
        range span = range_of(pools, work->schedulers, k);
        if (work->objectives == 1 || ms_is_rounding(span.highest - span.lowest, span.lowest)) {
            span = range_of(work->fronts, work->count, k);
        }
        const bool is_empty = span.lowest > span.highest;
        problem->ideal[k] = is_empty ? NAN : as_metric(work, k, span.lowest);
        problem->nadir[k] = is_empty ? NAN : as_metric(work, k, span.highest);
        if (!is_empty) {
            problem->frame.spreads[k] =
                work->study->settings.linear
                    ? (ms_spread){false, span.lowest, span.highest - span.lowest}
                    : ms_spread_of(span.lowest, span.highest);
        }
    }
}

static mosched_status keep_reference_set(ms_problem_work *work, const ms_archive *thinned,
                                         mosched_error *error) {
    const size_t count = thinned->members.count;
    double *values = MS_NEW(&work->arena, double, count * work->objectives);
    if (!values) {
        return MS_NO_MEMORY(error);
    }
    for (size_t i = 0; i < count; i++) {
        memcpy(&values[i * work->objectives],
               ms_frame_point(&work->problem->frame, &thinned->members.items[i].score).at,
               work->objectives * sizeof *values);
    }
    work->reference_set = (ms_points){values, count, work->objectives};
    work->problem->reference_count = count;
    return MOSCHED_OK;
}

mosched_status ms_study_pool(ms_problem_work *work, mosched_error *error) {
    ms_run_points *pools = MS_NEW(&work->arena, ms_run_points, work->schedulers);
    if (!pools) {
        return MS_NO_MEMORY(error);
    }
    for (size_t i = 0; i < work->schedulers; i++) {
        MS_TRY(pool_scheduler(work, i, &pools[i], error));
    }
    set_frame(work, pools);
    ms_run_points best;
    MS_TRY(pool_of(pools, work->schedulers, &work->arena, &best, error));
    work->problem->pooled_count = best.points.count;
    ms_archive thinned;
    mosched_status status = thin(&best, work->study->settings.reference_size, &thinned, error);
    if (status == MOSCHED_OK) {
        status = keep_reference_set(work, &thinned, error);
    }
    ms_archive_free(&thinned);
    return status;
}
