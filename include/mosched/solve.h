/* Running a scheduler on a problem, and reading the front that it finds. */
#ifndef MOSCHED_SOLVE_H
#define MOSCHED_SOLVE_H

#include "mosched/certificate.h"
#include "mosched/descriptor.h"
#include "mosched/effort.h"
#include "mosched/replay.h"
#include "mosched/schedule.h"

MOSCHED_BEGIN

/* Start from MOSCHED_DEFAULT_SETTINGS. It only ever grows at its end. */
typedef struct mosched_settings {
    size_t size;
    uint64_t seed;
    size_t threads;
    mosched_progress progress;
} mosched_settings;

/* clang-format off */
#define MOSCHED_DEFAULT_SETTINGS {sizeof(mosched_settings), 1, 1, {NULL, NULL}}
/* clang-format on */

/* The schedules within the limits that no other beats, sorted by the objectives. If none is within
 * the limits, it holds the nearest miss. It is never empty. */
typedef struct mosched_front mosched_front;

/* Runs the scheduler whose descriptor `options` was made for. A batch scheduler gives one point or,
 * if some options are searched, the front of their values. `settings` may be NULL. The caller frees
 * the front; the problem must outlive it. */
MOSCHED_API mosched_status mosched_solve(const mosched_problem *problem,
                                         const mosched_options *options,
                                         const mosched_settings *settings, mosched_front **front,
                                         mosched_error *error);
MOSCHED_API void mosched_front_free(mosched_front *front);

MOSCHED_API size_t mosched_front_count(const mosched_front *front);
MOSCHED_API bool mosched_front_is_feasible(const mosched_front *front);
/* True if the scheduler proved that no schedule is better, or that none is within the limits. */
MOSCHED_API bool mosched_front_is_proven(const mosched_front *front);
/* These belong to the front; NULL past its last point. A point of a graph has a schedule. One of a
 * log has the options that give it and, unless some were searched, the replay. */
MOSCHED_API const mosched_metrics *mosched_front_metrics(const mosched_front *front, size_t index);
MOSCHED_API const mosched_schedule *mosched_front_schedule(const mosched_front *front,
                                                           size_t index);
MOSCHED_API const mosched_options *mosched_front_options(const mosched_front *front, size_t index);
MOSCHED_API const mosched_replay *mosched_front_replay(const mosched_front *front, size_t index);
/* What a game claims about a point; MOSCHED_NO_GAME if nothing, and past the last point. */
MOSCHED_API mosched_certificate mosched_front_certificate(const mosched_front *front, size_t index);
/* The scheduler's warnings; they belong to the front. */
MOSCHED_API const mosched_notes *mosched_front_notes(const mosched_front *front);
/* What the run took. */
MOSCHED_API uint64_t mosched_front_evaluations(const mosched_front *front);
MOSCHED_API double mosched_front_seconds(const mosched_front *front);

MOSCHED_END
#endif
