#include "schedulers/toolkit/front.h"

#include <stdlib.h>

#include "core/model/schedule.h"

typedef struct point {
    mosched_schedule *schedule;
    mosched_metrics metrics;
    mosched_certificate certificate;
} point;

static void release_point(void *solution) {
    point *p = solution;
    mosched_schedule_free(p->schedule);
    free(p);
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

mosched_status ms_front_add(mosched_front *front, mosched_schedule *schedule,
                            const mosched_metrics *metrics, mosched_certificate certificate,
                            mosched_error *error) {
    point *p = malloc(sizeof *p);
    if (!p) {
        mosched_schedule_free(schedule);
        return MS_NO_MEMORY(error);
    }
    *p = (point){schedule, *metrics, certificate};
    const ms_score score = ms_score_of(schedule->problem, metrics);
    return ms_archive_add(&front->archive, &score, p, error);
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
