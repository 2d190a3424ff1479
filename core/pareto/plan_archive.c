/* The public archive: one of plans. */
#include <stdlib.h>

#include "core/model/problem.h"
#include "core/pareto/archive.h"
#include "mosched/archive.h"

typedef struct member {
    mosched_metrics metrics;
    mosched_step plan[];
} member;

struct mosched_archive {
    const mosched_problem *problem;
    size_t size;
    ms_archive front;
};

mosched_status mosched_archive_create(const mosched_problem *problem, size_t size,
                                      mosched_archive **archive, mosched_error *error) {
    *archive = NULL;
    MS_TRY(ms_expect_graph(problem, error));
    if (size == 0) {
        return MS_BAD(error, MS_NOWHERE, "an archive needs a size of at least 1");
    }
    *archive = malloc(sizeof **archive);
    if (!*archive) {
        return MS_NO_MEMORY(error);
    }
    **archive =
        (mosched_archive){problem, size, {.objectives = problem->objective_count, .release = free}};
    return MOSCHED_OK;
}

void mosched_archive_free(mosched_archive *archive) {
    if (archive) {
        ms_archive_free(&archive->front);
        free(archive);
    }
}

bool mosched_archive_admits(const mosched_archive *archive, const mosched_metrics *metrics) {
    const ms_score score = ms_score_of(archive->problem, metrics);
    return ms_archive_admits(&archive->front, &score);
}

mosched_status mosched_archive_offer(mosched_archive *archive, const mosched_step *plan,
                                     const mosched_metrics *metrics, mosched_error *error) {
    const ms_score score = ms_score_of(archive->problem, metrics);
    if (!ms_archive_admits(&archive->front, &score)) {
        return MOSCHED_OK;
    }
    const size_t plan_bytes = archive->problem->graph->tasks.count * sizeof *plan;
    member *copy = malloc(sizeof *copy + plan_bytes);
    if (!copy) {
        return MS_NO_MEMORY(error);
    }
    copy->metrics = *metrics;
    memcpy(copy->plan, plan, plan_bytes);
    MS_TRY(ms_archive_add(&archive->front, &score, copy, error));
    return (archive->front.members.count - 1) / 2 >= archive->size
               ? ms_archive_thin(&archive->front, archive->size, error)
               : MOSCHED_OK;
}

mosched_status mosched_archive_thin(mosched_archive *archive, size_t keep, mosched_error *error) {
    return ms_archive_thin(&archive->front, keep, error);
}

size_t mosched_archive_count(const mosched_archive *archive) {
    return archive->front.members.count;
}

static const member *member_at(const mosched_archive *archive, size_t index) {
    return index < archive->front.members.count ? archive->front.members.items[index].solution
                                                : NULL;
}

const mosched_step *mosched_archive_plan(const mosched_archive *archive, size_t index) {
    return member_at(archive, index) ? member_at(archive, index)->plan : NULL;
}

const mosched_metrics *mosched_archive_metrics(const mosched_archive *archive, size_t index) {
    return member_at(archive, index) ? &member_at(archive, index)->metrics : NULL;
}
