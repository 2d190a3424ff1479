/* The policies that a batch scheduler takes, beside the power policy, and the defaults of all. */
#ifndef MS_BATCH_POLICIES_H
#define MS_BATCH_POLICIES_H

#include "core/base/sort.h"
#include "mosched/batch.h"
#include "mosched/random.h"

#define MS_SLOWDOWN_FLOOR 10.0 /* s, the least runtime that a bounded slowdown divides by */

typedef struct ms_placing ms_placing;

/* Any call may be NULL; with none, it is `consolidate`. */
typedef struct ms_placement_policy {
    mosched_descriptor descriptor; /* of kind MOSCHED_KIND_PLACEMENT */
    /* At the first submit time. */
    mosched_status (*begin)(mosched_batch *batch, const mosched_options *options, void **state,
                            mosched_error *error);
    /* Of the nodes that are awake, and then of the others, a job gets those with the lowest scores.
     * They may depend on the air. */
    double (*score)(const mosched_batch *batch, size_t node);
    /* Or it takes the nodes itself, as placing.h says. If it takes too few, as when it has no
     * preference, the job is consolidated instead. On one type of nodes that never fail, it may not
     * be asked at all. */
    void (*choose)(ms_placing *placing, void *state);
    /* Fills in the keys of the types that have nodes, which come as indexes with the fastest first.
     * The job is better off where the key is lower. */
    void (*rate_types)(const mosched_batch *batch, void *state, size_t job, ms_keyed *types);
} ms_placement_policy;

enum { MS_DVFS_SETTINGS = 4 };

typedef struct ms_dvfs_policy {
    mosched_descriptor descriptor; /* of kind MOSCHED_KIND_DVFS; its options are numbers */
    /* `settings` holds their values, in order. NULL stands for the top level. */
    size_t (*level)(const mosched_batch *batch, const double *settings, size_t job, size_t type);
} ms_dvfs_policy;

/* Each node has a random stream of its own, so that its faults do not depend on the others'. */
typedef struct ms_failure_source {
    mosched_descriptor descriptor; /* of kind MOSCHED_KIND_FAILURES */
    bool follows_hazard;
    /* At the first submit time. NULL if no node ever fails. */
    mosched_status (*begin)(mosched_batch *batch, const mosched_options *options,
                            mosched_random *random, void **state, mosched_error *error);
    /* Of a node that is up from now on: when it fails, which may be never. With `follows_hazard`,
     * the hazard that it gathers until then. */
    double (*failure)(void *state, size_t node, double now, mosched_random *random);
    /* Of a node that fails now: when it is up again, which may be never. */
    double (*repair)(void *state, size_t node, double now, mosched_random *random);
    /* A fully loaded node's failures per second, in the long run. */
    double (*rate)(const void *state, const mosched_batch *batch, size_t type, size_t level);
} ms_failure_source;

typedef struct ms_checkpoint_policy {
    /* Of kind MOSCHED_KIND_CHECKPOINT. Its options are one number, `cost` and `restart`. */
    mosched_descriptor descriptor;
    /* The seconds of work between two checkpoints of a job on so many nodes, each of which fails at
     * this rate; may be infinite. `setting` is that number, or NaN. NULL takes none. */
    double (*interval)(double setting, double cost, double rate, size_t nodes);
} ms_checkpoint_policy;

extern const mosched_power_policy ms_always_on;
extern const ms_placement_policy ms_consolidate;
extern const ms_dvfs_policy ms_top_dvfs;
extern const ms_failure_source ms_no_failures;
extern const ms_checkpoint_policy ms_no_checkpoints;

#endif
