/* A job that was swapped out has several rows in SWF: its parts, and perhaps one for the whole. */
#ifndef MS_READERS_SWF_PARTS_H
#define MS_READERS_SWF_PARTS_H

#include "workloads/reader.h"
#include "workloads/swf.h"

static inline bool ms_swf_is_part(ms_swf_status status) {
    return status >= MS_SWF_CONTINUED && status <= MS_SWF_LAST_PART_FAILED;
}

/* Leaves one row for each such job. `statuses` has one item for each row, and is changed. A row
 * whose id is its own stays whatever its status, because some logs hold exit codes there. */
mosched_status ms_swf_join_parts(const ms_reading *reading, ms_swf_status *statuses,
                                 mosched_error *error);

#endif
