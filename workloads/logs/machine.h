/* The size of the machine that a log came from. */
#ifndef MS_LOGS_MACHINE_H
#define MS_LOGS_MACHINE_H

#include "workloads/reader.h"

/* Sets the log's `processors`: to the number given, unless that is 0; else as the log states it;
 * else, with a warning, to the most that its jobs used at once. */
mosched_status ms_log_size_machine(const ms_reading *reading, size_t processors,
                                   mosched_error *error);

#endif
