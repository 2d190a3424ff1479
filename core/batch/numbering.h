/* Where all nodes are alike and no two jobs share one, nothing depends on which nodes a job gets.
 * The simulation then only counts cores. The nodes follow afterwards, in a quick loop of their own,
 * or never if only the metrics are wanted. */
#ifndef MS_BATCH_NUMBERING_H
#define MS_BATCH_NUMBERING_H

#include "core/batch/replay.h"

/* `turns` has each job twice: as it starts, and as it ends. Each gets the nodes that `consolidate`
 * would give it. The replay's jobs must have no blocks yet. */
mosched_status ms_number_nodes(mosched_replay *replay, const uint32_t *turns, ms_arena *arena,
                               mosched_error *error);

#endif
