/* Telling what kind of file a path names. */
#ifndef MS_SETUP_FILE_KIND_H
#define MS_SETUP_FILE_KIND_H

#include "core/base/error.h"

/* Anything else, such as a pipe, can be read only once. */
bool ms_is_regular_file(const char *path);

/* Tells an experiment, or a platform given by mistake, from a workload. */
mosched_status ms_is_experiment(const char *path, bool *answer, mosched_error *error);

/* Passes on the status of reading the file as a workload. If that failed because it is an
 * experiment, the message says so. */
mosched_status ms_blame_experiment(const char *path, mosched_status status, mosched_error *error);

#endif
