/* From the rows that a reader or a generator appended, to a finished log. */
#ifndef MS_LOGS_INTAKE_H
#define MS_LOGS_INTAKE_H

#include "workloads/reader.h"

/* Leaves out and counts the jobs that cannot be replayed, applies the settings, and finishes the
 * log. A row may have any runtime and submit time, and a width of 0. */
mosched_status ms_log_admit(const ms_reading *reading, mosched_error *error);

#endif
