#include "core/pareto/archive.h"

#include <stdlib.h>

#include "core/base/error.h"

static void release(const ms_archive *archive, void *solution) {
    if (archive->release) {
        archive->release(solution);
    }
}

bool ms_archive_admits(const ms_archive *archive, const ms_score *score) {
    for (size_t i = 0; i < archive->members.count; i++) {
        if (ms_beats(&archive->members.items[i].score, score)) {
            return false;
        }
    }
    return true;
}

mosched_status ms_archive_add(ms_archive *archive, const ms_score *score, void *solution,
                              mosched_error *error) {
    if (!ms_archive_admits(archive, score)) {
        release(archive, solution);
        return MOSCHED_OK;
    }
    if (!MS_RESERVE(archive->members, archive->members.count + 1)) {
        release(archive, solution);
        return MS_NO_MEMORY(error);
    }
    ms_member *members = archive->members.items;
    size_t kept = 0;
    for (size_t i = 0; i < archive->members.count; i++) {
        if (ms_beats(score, &members[i].score)) {
            release(archive, members[i].solution);
        } else {
            members[kept++] = members[i];
        }
    }
    members[kept] = (ms_member){.score = *score, .solution = solution};
    archive->members.count = kept + 1;
    return MOSCHED_OK;
}

mosched_status ms_archive_thin(ms_archive *archive, size_t keep, mosched_error *error) {
    ms_member *members = archive->members.items;
    const size_t count = archive->members.count;
    if (count == 0) {
        return MOSCHED_OK;
    }
    ms_arena arena = {0};
    ms_ranker *ranker = ms_ranker_create(&arena, count, archive->objectives);
    const bool thinned =
        ranker &&
        ms_thin_by_crowding(ranker, members, ms_sort_distinct(ranker, members, count), keep);
    ms_arena_free(&arena);
    while (thinned && archive->members.count > keep) {
        release(archive, members[--archive->members.count].solution);
    }
    return thinned ? MOSCHED_OK : MS_NO_MEMORY(error);
}

void ms_archive_free(ms_archive *archive) {
    for (size_t i = 0; i < archive->members.count; i++) {
        release(archive, archive->members.items[i].solution);
    }
    free(archive->members.items);
    *archive = (ms_archive){.objectives = archive->objectives, .release = archive->release};
}
