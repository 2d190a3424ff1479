/* Makes values equal that differ only by rounding. Else a rent that every schedule pays would be
 * scaled from 0 to 1 by its last digit, and that digit would decide dominance and verdicts. */
#include <string.h>

#include "core/base/sort.h"
#include "experiments/report/rounding.h"
#include "experiments/stats/study_parts.h"

/* Gives each of `count` values, `step` apart, the least one that it cannot be told from. `room`
 * holds twice `count`. */
static void level(double *values, size_t count, size_t step, ms_keyed *room) {
    size_t finite = 0;
    for (size_t i = 0; i < count; i++) {
        if (isfinite(values[i * step])) {
            room[finite++] = (ms_keyed){values[i * step], i * step};
        }
    }
    ms_sort_keyed(room, room + finite, finite);
    for (size_t i = 0, least = 0; i < finite; i++) {
        least = ms_is_rounding(room[i].key - room[least].key, room[least].key) ? least : i;
        values[room[i].index] = room[least].key;
    }
}

static void level_measure(const ms_problem_work *work, ms_measure measure, double *values,
                          ms_keyed *room) {
    for (size_t i = 0; i < work->count; i++) {
        values[i] = work->runs[i].value[measure];
    }
    level(values, work->count, 1, room);
    for (size_t i = 0; i < work->count; i++) {
        work->runs[i].value[measure] = values[i];
    }
}

/* Copies all runs' points into one array, which the fronts then use. */
static void gather_points(const ms_problem_work *work, double *values) {
    for (size_t i = 0; i < work->count; i++) {
        const ms_points stored = work->stored[i].points;
        work->fronts[i] = work->stored[i];
        work->fronts[i].points.values = values;
        if (stored.count) {
            memcpy(values, stored.values, stored.count * work->objectives * sizeof *values);
            values += stored.count * work->objectives;
        }
    }
}

mosched_status ms_study_level(ms_problem_work *work, mosched_error *error) {
    size_t points = 0;
    for (size_t i = 0; i < work->count; i++) {
        points += work->stored[i].points.count;
    }
    ms_arena scratch = {0};
    ms_keyed *room = MS_NEW(&scratch, ms_keyed, 2 * (points + work->count));
    double *by_run = MS_NEW(&scratch, double, work->count);
    double *values = MS_NEW(&work->arena, double, points * work->objectives);
    work->fronts = MS_NEW(&work->arena, ms_run_points, work->count);
    const bool fine = !scratch.failed && !work->arena.failed;
    if (fine) {
        gather_points(work, values);
        for (size_t k = 0; points && k < work->objectives; k++) {
            level(values + k, points, work->objectives, room);
        }
        level_measure(work, MS_MEASURE_SLR, by_run, room);
        level_measure(work, MS_MEASURE_SPEEDUP, by_run, room);
    }
    ms_arena_free(&scratch);
    return fine ? MOSCHED_OK : MS_NO_MEMORY(error);
}
