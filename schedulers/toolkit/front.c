#include "schedulers/toolkit/front.h"

#include <stdlib.h>

#include "core/model/options.h"
#include "core/model/schedule.h"
#include "core/pareto/effort.h"

typedef struct point {
    mosched_schedule *schedule;
    mosched_metrics metrics;
    mosched_certificate certificate;
    mosched_options *options;
    mosched_replay *replay;
} point;

static void clear_point(const point *p) {
    mosched_schedule_free(p->schedule);
    mosched_options_free(p->options);
    mosched_replay_free(p->replay);
}

static void release_point(void *solution) {
    clear_point(solution);
    free(solution);
}

mosched_status ms_front_create(const mosched_problem *problem, mosched_front **front,
                               mosched_error *error) {
    *front = calloc(1, sizeof **front);
    if (!*front) {
        return MS_NO_MEMORY(error);
    }
    (*front)->archive =
        (ms_archive){.objectives = problem->objective_count, .release = release_point};
    return mosched_notes_create(&(*front)->notes, error);
}

void ms_front_begin(mosched_front *front, const mosched_options *options,
                    const mosched_settings *settings, mosched_effort *effort) {
    /* A plugin's own option of this name may be anything. */
    const double points = mosched_options_number(options, "points", MS_LARGEST_WHOLE);
    *effort =
        ms_effort_start(ms_options_evaluations(options),
                        mosched_options_number(options, "seconds", INFINITY), settings->progress);
    front->points = (size_t)fmin(fmax(points, 1), MS_LARGEST_WHOLE);
    front->trace = (ms_trace){.is_on = mosched_options_flag(options, MS_TRACE),
                              .effort = effort,
                              .objectives = front->archive.objectives,
                              .points = front->points};
}

void ms_front_trace(mosched_front *front, bool last) {
    for (size_t i = ms_trace_begin(&front->trace, last) ? mosched_front_count(front) : 0;
         i-- > 0;) {
        ms_trace_add(&front->trace, &front->archive.members.items[i].score);
    }
}

mosched_status ms_front_finish(mosched_front *front, mosched_error *error) {
    MS_TRY(ms_archive_thin(&front->archive, front->points, error));
    front->evaluations = front->trace.effort->spent;
    front->seconds = ms_effort_elapsed(front->trace.effort);
    ms_front_trace(front, true);
    return ms_trace_finish(&front->trace, error);
}

static mosched_status add_point(mosched_front *front, const mosched_problem *problem, point made,
                                mosched_error *error) {
    point *p = malloc(sizeof *p);
    if (!p) {
        clear_point(&made);
        return MS_NO_MEMORY(error);
    }
    *p = made;
    const ms_score score = ms_score_of(problem, &made.metrics);
    return ms_archive_add(&front->archive, &score, p, error);
}

mosched_status ms_front_add(mosched_front *front, mosched_schedule *schedule,
                            const mosched_metrics *metrics, mosched_certificate certificate,
                            mosched_error *error) {
    return add_point(front, schedule->problem, (point){schedule, *metrics, certificate, NULL, NULL},
                     error);
}

mosched_status ms_front_add_simulated(mosched_front *front, const mosched_problem *problem,
                                      mosched_options *options, mosched_replay *replay,
                                      const mosched_metrics *metrics, mosched_error *error) {
    return add_point(front, problem, (point){NULL, *metrics, MS_NO_CERTIFICATE, options, replay},
                     error);
}

void mosched_front_free(mosched_front *front) {
    if (front) {
        ms_archive_free(&front->archive);
        ms_trace_free(&front->trace);
        mosched_notes_free(front->notes);
        free(front);
    }
}

size_t mosched_front_count(const mosched_front *front) {
    return front->archive.members.count;
}

bool mosched_front_is_feasible(const mosched_front *front) {
    return front->archive.members.items[0].score.violation == 0;
}

bool mosched_front_is_proven(const mosched_front *front) {
    return front->proven;
}

static const point *point_at(const mosched_front *front, size_t index) {
    return index < front->archive.members.count ? front->archive.members.items[index].solution
                                                : NULL;
}

const mosched_metrics *mosched_front_metrics(const mosched_front *front, size_t index) {
    return point_at(front, index) ? &point_at(front, index)->metrics : NULL;
}

const mosched_schedule *mosched_front_schedule(const mosched_front *front, size_t index) {
    return point_at(front, index) ? point_at(front, index)->schedule : NULL;
}

const mosched_options *mosched_front_options(const mosched_front *front, size_t index) {
    return point_at(front, index) ? point_at(front, index)->options : NULL;
}

const mosched_replay *mosched_front_replay(const mosched_front *front, size_t index) {
    return point_at(front, index) ? point_at(front, index)->replay : NULL;
}

mosched_certificate mosched_front_certificate(const mosched_front *front, size_t index) {
    return point_at(front, index) ? point_at(front, index)->certificate : MS_NO_CERTIFICATE;
}

uint64_t mosched_front_evaluations(const mosched_front *front) {
    return front->evaluations;
}

double mosched_front_seconds(const mosched_front *front) {
    return front->seconds;
}

const mosched_notes *mosched_front_notes(const mosched_front *front) {
    return front->notes;
}
