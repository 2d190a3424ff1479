/* The policies that a batch scheduler takes, beside the power policy, and the defaults of all
 * three. */
#ifndef MS_BATCH_POLICIES_H
#define MS_BATCH_POLICIES_H

#include "mosched/batch.h"

typedef struct ms_placement_policy {
    mosched_descriptor descriptor; /* of kind MOSCHED_KIND_PLACEMENT */
    /* Of the nodes that are awake, and then of the others, a job gets those with the lowest scores.
     * NULL packs jobs onto few nodes. */
    double (*score)(const mosched_batch *batch, size_t job, size_t node);
} ms_placement_policy;

enum { MS_DVFS_SETTINGS = 4 };

typedef struct ms_dvfs_policy {
    mosched_descriptor descriptor; /* of kind MOSCHED_KIND_DVFS; its options are numbers */
    /* `settings` holds their values, in order. NULL stands for the top level. */
    size_t (*level)(const mosched_batch *batch, const double *settings, size_t job, size_t type);
} ms_dvfs_policy;

extern const mosched_power_policy ms_always_on;
extern const ms_placement_policy ms_consolidate;
extern const ms_dvfs_policy ms_top_dvfs;

#endif
