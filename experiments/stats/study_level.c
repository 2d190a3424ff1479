/* Makes values equal that differ only by rounding. Else a rent that every schedule pays would be
 * scaled from 0 to 1 by its last digit, and such a digit would decide ranks and verdicts. */
#include <string.h>

#include "core/base/sort.h"
#include "experiments/report/rounding.h"
#include "experiments/stats/study_parts.h"

/* Only one that is the same in all points, so that true trade-offs keep their exact fronts. */
static void level_objective(double *values, size_t count, size_t step) {
    bool is_constant = true;
    for (size_t i = 1; is_constant && i < count; i++) {
        is_constant = ms_is_rounding(values[i * step] - values[0], values[0]);
    }
    for (size_t i = 1; is_constant && i < count; i++) {
        values[i * step] = values[0];
    }
}

mosched_status ms_study_level_points(ms_problem_work *work, mosched_error *error) {
    const size_t width = work->objectives;
    size_t count = 0;
    for (size_t i = 0; i < work->count; i++) {
        count += work->stored[i].points.count;
    }
    double *values = MS_NEW(&work->arena, double, (count + 1) * width);
    work->fronts = MS_NEW(&work->arena, ms_run_points, work->count);
    if (work->arena.failed) {
        return MS_NO_MEMORY(error);
    }
    for (size_t i = 0, at = 0; i < work->count; at += work->stored[i++].points.count * width) {
        const ms_points stored = work->stored[i].points;
        work->fronts[i] = (ms_run_points){{values + at, stored.count, width}, work->stored[i].ids};
        if (stored.count) {
            memcpy(values + at, stored.values, stored.count * width * sizeof *values);
        }
    }
    for (size_t k = 0; k < width; k++) {
        level_objective(values + k, count, width);
    }
    return MOSCHED_OK;
}

/* Each run gets the least value that its own cannot be told from. A normalized measure carries the
 * rounding of numbers near 1, however small it is. */
static void level_measure(const ms_problem_work *work, ms_measure measure, ms_keyed *room) {
    size_t count = 0;
    for (size_t i = 0; i < work->count; i++) {
        if (isfinite(work->runs[i].value[measure])) {
            room[count++] = (ms_keyed){work->runs[i].value[measure], i};
        }
    }
    ms_sort_keyed(room, room + count, count);
    for (size_t i = 0, least = 0; i < count; i++) {
        least = ms_is_rounding(room[i].key - room[least].key, fmax(room[i].key, 1)) ? least : i;
        work->runs[room[i].index].value[measure] = room[least].key;
    }
}

mosched_status ms_study_level_measures(ms_problem_work *work, mosched_error *error) {
    ms_keyed *room = MS_NEW(&work->arena, ms_keyed, 2 * work->count);
    for (ms_measure measure = 0; room && measure < MS_MEASURE_COUNT; measure++) {
        level_measure(work, measure, room);
    }
    return room ? MOSCHED_OK : MS_NO_MEMORY(error);
}
