/* Leaving out the rows that cannot be replayed, or lie outside the window. */
#ifndef MS_LOGS_SIEVE_H
#define MS_LOGS_SIEVE_H

#include "workloads/logs/options.h"
#include "workloads/reader.h"

/* Keeps the jobs submitted at or after `from` and before `to`. Counts the others in the workload,
 * and warns once for each reason. Fails if no job is left. */
mosched_status ms_log_sift(const ms_reading *reading, ms_moment from, ms_moment to,
                           mosched_error *error);

#endif
