/* The sizes that a job can run at, by its log's speedup model. A job with a node count changes that
 * count, and keeps its cores on each node. */
#ifndef MS_BATCH_SIZES_H
#define MS_BATCH_SIZES_H

#include "core/model/problem.h"

enum { MS_MOST_SIZES = 21 }; /* halving and doubling up to MS_MOST_SIZE_RANGE */

/* These take a job of the problem's tables, and so at its logged size. */
ms_speedup_curve ms_job_curve(const mosched_problem *problem, const ms_batch_job *job);
/* The ends of its range, of which the platform has room for both. */
uint32_t ms_narrowest(const mosched_problem *problem, const ms_batch_job *job);
uint32_t ms_widest(const mosched_problem *problem, const ms_batch_job *job);
/* Its logged width and those by halving and doubling, to the ends of the range. They rise. Returns
 * how many there are. */
size_t ms_job_widths(const mosched_problem *problem, const ms_batch_job *job,
                     uint32_t widths[MS_MOST_SIZES]);
/* The factor on its runtime and estimate. */
double ms_resizing_factor(const ms_batch_job *job, const ms_speedup_curve *curve, size_t width);
ms_batch_job ms_resized(const ms_batch_job *job, double factor, uint32_t width);

#endif
