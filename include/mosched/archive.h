/* A Pareto archive: the plans that no other plan seen so far beats. While none is within the
 * problem's limits, that is the nearest miss alone. It belongs to one thread. */
#ifndef MOSCHED_ARCHIVE_H
#define MOSCHED_ARCHIVE_H

#include "mosched/schedule.h"

MOSCHED_BEGIN

typedef struct mosched_archive mosched_archive;

/* Borrows the problem. Whenever it grows past twice `size`, it is thinned to `size`. */
MOSCHED_API mosched_status mosched_archive_create(const mosched_problem *problem, size_t size,
                                                  mosched_archive **archive, mosched_error *error);
MOSCHED_API void mosched_archive_free(mosched_archive *archive);

/* True if no member dominates or equals these metrics. */
MOSCHED_API bool mosched_archive_admits(const mosched_archive *archive,
                                        const mosched_metrics *metrics);
/* If the metrics are admitted, copies them and their plan, and drops the members that they beat. */
MOSCHED_API mosched_status mosched_archive_offer(mosched_archive *archive, const mosched_step *plan,
                                                 const mosched_metrics *metrics,
                                                 mosched_error *error);
/* Drops the most crowded member until at most `keep` are left, and sorts those by objective. */
MOSCHED_API mosched_status mosched_archive_thin(mosched_archive *archive, size_t keep,
                                                mosched_error *error);

MOSCHED_API size_t mosched_archive_count(const mosched_archive *archive);
/* NULL past the last member. They hold until the archive next changes. */
MOSCHED_API const mosched_step *mosched_archive_plan(const mosched_archive *archive, size_t index);
MOSCHED_API const mosched_metrics *mosched_archive_metrics(const mosched_archive *archive,
                                                           size_t index);

MOSCHED_END
#endif
