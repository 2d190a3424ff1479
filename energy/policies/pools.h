/* For the policies that decide how many of a type's nodes are on, and not which. */
#ifndef MS_POLICIES_POOLS_H
#define MS_POLICIES_POOLS_H

#include <math.h>

#include "mosched/batch.h"

/* Of a type: all its nodes, and those that jobs hold. */
double ms_pool_nodes(const mosched_batch *batch, size_t type);
double ms_pool_held(const mosched_batch *batch, size_t type);

/* `sizes` are by type, in nodes. They may hold fractions, so that they can change slowly. */
static inline size_t ms_whole_nodes(double size) {
    return (size_t)lround(size);
}

/* Wakes nodes, or puts the longest idle to sleep, until so many are on. */
void ms_pools_resize(mosched_batch *batch, const double *sizes);
/* Sets the sizes to all nodes, and lets jobs hold them all. */
void ms_pools_open(mosched_batch *batch, double *sizes);

/* The cores that would let every waiting job start, or the machine's if that is less. */
double ms_waiting_cores(const mosched_batch *batch);
/* Lets jobs hold the pools' cores, those of nodes that `spare` keeps on, and so many more. Resize
 * the pools first. */
void ms_pools_allow(mosched_batch *batch, const double *sizes, double more_cores);

#endif
