/* Moldable jobs, whose size a policy chooses before they start. A job keeps its size from its first
 * start on, also when it is killed and runs again. */
#ifndef MS_BATCH_MOLDING_H
#define MS_BATCH_MOLDING_H

#include "core/batch/sizes.h"
#include "mosched/batch.h"

typedef struct ms_moldable_policy {
    mosched_descriptor descriptor; /* of kind MOSCHED_KIND_MOLDABLE */
    /* At the first submit time. `seed` is the repeat's. NULL if no job changes its size. */
    mosched_status (*begin)(mosched_batch *batch, const mosched_options *options, uint64_t seed,
                            void **state, mosched_error *error);
    /* Either may be NULL. The first is called when a moldable job has joined the queue, and the
     * second before each of the scheduler's calls. */
    void (*admit)(mosched_batch *batch, void *state, size_t job);
    void (*revise)(mosched_batch *batch, void *state);
} ms_moldable_policy;

extern const ms_moldable_policy ms_rigid;

typedef struct ms_mold {
    ms_speedup_curve curve;
    double expected; /* the prediction or the estimate, at the logged size */
} ms_mold;

typedef struct ms_molding {
    const ms_moldable_policy *policy; /* NULL for `rigid` */
    void *state;
    double share;
    ms_mold *molds;   /* by job; NULL with neither a policy nor given widths */
    size_t revisions; /* how often a job that the scheduler has seen got another size */
} ms_molding;

typedef struct ms_size {
    uint32_t width;
    double expected; /* by the prediction or the estimate; never by the true runtime */
} ms_size;

/* From a scheduler's options. The batch's arena has failed if memory ran out. */
void ms_molding_set_up(mosched_batch *batch, const mosched_options *options);
mosched_status ms_molding_begin(mosched_batch *batch, const mosched_options *options,
                                mosched_error *error);
/* A job has joined the queue, at its logged size. */
void ms_molding_admit(mosched_batch *batch, size_t job);

/* For the policies, of a job in the queue. */
bool ms_is_moldable(const mosched_batch *batch, size_t job);
/* The sizes worth having, which rise: each is faster than the one before, or is the logged one. A
 * job that is not moldable has only its present size. Returns how many there are. */
size_t ms_sizes_of(const mosched_batch *batch, size_t job, ms_size sizes[MS_MOST_SIZES]);
/* To one of those widths. The job may move in the queue. */
void ms_resize(mosched_batch *batch, size_t job, uint32_t width);

#endif
