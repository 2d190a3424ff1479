/* The best solutions seen so far: those that no other dominates or equals. While none is within the
 * limits, that is the nearest miss alone. */
#ifndef MS_PARETO_ARCHIVE_H
#define MS_PARETO_ARCHIVE_H

#include "core/pareto/ranking.h"

/* Start with {.objectives, .release}. */
typedef struct ms_archive {
    size_t objectives;
    void (*release)(void *solution); /* may be NULL */
    MS_ARRAY(ms_member) members;
} ms_archive;

bool ms_archive_admits(const ms_archive *archive, const ms_score *score);
/* Takes over the solution, whether or not it keeps it, and drops those that it dominates. */
mosched_status ms_archive_add(ms_archive *archive, const ms_score *score, void *solution,
                              mosched_error *error);
/* Drops the most crowded member until at most `keep` are left, and sorts those by score. */
mosched_status ms_archive_thin(ms_archive *archive, size_t keep, mosched_error *error);
void ms_archive_free(ms_archive *archive);

#endif
