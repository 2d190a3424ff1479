/* The heaviest packing of slots, by branch and bound on a linear program. */
#ifndef MS_GRID_HEAVIEST_H
#define MS_GRID_HEAVIEST_H

#include "mosched/effort.h"
#include "schedulers/grid/packing.h"

/* Replaces `best` by any heavier packing that the effort finds; each node spends one evaluation. No
 * packing weighs more than `ceiling`, to one part in 1e10. That is the weight of `best` if the
 * search came to its end. `best` may end up with the memory of `spare`. */
mosched_status ms_pack_heaviest(ms_packing *best, ms_packing spare, mosched_effort *effort,
                                double *ceiling, mosched_error *error);

#endif
