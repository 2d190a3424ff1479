/* Tidying the names and labels of a log that has been read. */
#ifndef MS_LOGS_NAMING_H
#define MS_LOGS_NAMING_H

#include "workloads/reader.h"

/* Adds "#2", "#3" and so on to a name that an earlier job has, and warns. */
mosched_status ms_log_tell_names_apart(const ms_reading *reading, mosched_error *error);
/* Forgets the labels that only jobs which were left out had, and numbers the rest by first use. */
mosched_status ms_log_drop_unused_labels(mosched_log *log, mosched_error *error);

#endif
