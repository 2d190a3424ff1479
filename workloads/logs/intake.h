/* From the rows that a reader or a generator appended, to a finished log. */
#ifndef MS_LOGS_INTAKE_H
#define MS_LOGS_INTAKE_H

#include "workloads/logs/options.h"
#include "workloads/reader.h"

/* Gives the reading and its workload an empty log, whose source is this place. */
mosched_status ms_log_begin(ms_reading *reading, ms_place source, mosched_error *error);
/* Leaves out and counts the jobs that cannot be replayed, applies the options, and finishes the
 * log. A row may have a negative submit time, a runtime of 0 or less, and a width of 0. */
mosched_status ms_log_admit(const ms_reading *reading, const ms_log_options *options,
                            mosched_error *error);

#endif
