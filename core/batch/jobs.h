/* A log on a platform, flattened for the simulator. */
#ifndef MS_BATCH_JOBS_H
#define MS_BATCH_JOBS_H

#include "core/base/digest.h"
#include "core/batch/precedence.h"
#include "core/engine/air.h"

typedef struct ms_batch_job {
    double submit, runtime, estimate; /* the runtime as cut */
    double beta;
    uint32_t width, nodes;
    uint32_t logged; /* its number in the log */
    uint32_t place;  /* and in the tables */
    uint32_t pool;   /* of the node types that it may use; 0 has them all */
    uint16_t origin; /* the type that it ran on; the number of types if that is not known */
    bool whole_nodes;
} ms_batch_job;

typedef struct ms_batch_type {
    uint32_t first_node;
    uint32_t first_number; /* in that node's name: a type's numbers go on through its groups */
} ms_batch_type;

typedef struct ms_batch_tables {
    ms_batch_job *jobs;
    size_t job_count;
    size_t too_wide; /* the log's jobs that are left out, since their node types have no room */
    ms_precedence precedence;
    ms_batch_type *types;
    ms_air air;          /* at the platform's own temperature */
    uint16_t *by_speed;  /* the types that have nodes, the fastest first */
    size_t used_types;   /* how many those are */
    double *speeds;      /* by origin */
    double *stretches;   /* by origin: on the fastest type, at its top level */
    double most_speedup; /* of any job, from the type that it ran on to the fastest */
    bool *pools;         /* [pool][type] */
    size_t cores;
    bool has_pools;    /* some job is tied to a partition's node types */
    bool has_shapes;   /* some job needs nodes, and not just cores */
    bool splits_nodes; /* some job's width is no multiple of the fastest type's cores */
    bool has_heat, has_steep_law;
} ms_batch_tables;

/* Warns of the jobs that it leaves out or cuts. Refuses a log of which no job is left. */
mosched_status ms_batch_tables_build(const mosched_log *log, const mosched_platform *platform,
                                     ms_arena *arena, ms_batch_tables *tables, mosched_notes *notes,
                                     mosched_error *error);
/* Adds all of the jobs that can change a result, but for what ms_log_hash_details has. */
void ms_batch_tables_digest(const ms_batch_tables *tables, const mosched_log *log,
                            const mosched_platform *platform, ms_digest *digest);

/* True for the parts of one stated type that stand in different groups, and for a type and itself.
 */
static inline bool ms_are_namesakes(const ms_node_type *one, const ms_node_type *other) {
    return one == other || ms_equal(one->stated_name, other->stated_name);
}

static inline size_t ms_pool_count(const mosched_log *log) {
    return ms_names_count(&log->labels[MOSCHED_JOB_PARTITION]) + 1;
}

static inline bool ms_may_use(const ms_batch_tables *tables, const mosched_platform *platform,
                              const ms_batch_job *job, size_t type) {
    return tables->pools[job->pool * platform->type_count + type];
}

/* Its nodes if it has a count of them, and else its cores. */
static inline size_t ms_units_of(const ms_batch_job *job) {
    return job->nodes ? job->nodes : job->width;
}

/* That hold the job, if each has so many cores. */
static inline size_t ms_fewest_nodes(const ms_batch_job *job, size_t cores) {
    return job->nodes ? job->nodes : (job->width - 1) / cores + 1;
}

/* What a job asks of one node type. It needs `units`. A job of any shape gets one for each core.
 * Else it takes `each` cores of a node, and gets `worth` for that. */
typedef struct ms_demand {
    size_t units;
    size_t each;  /* 0 for any shape */
    size_t worth; /* 0 if the type's nodes are too small */
} ms_demand;

static inline ms_demand ms_demand_of(const ms_batch_job *job, const ms_node_type *type) {
    if (job->nodes == 0) {
        return job->whole_nodes ? (ms_demand){job->width, type->cores, type->cores}
                                : (ms_demand){job->width, 0, 1};
    }
    const size_t least = (job->width - 1) / job->nodes + 1;
    return (ms_demand){job->nodes, job->whole_nodes ? type->cores : least, least <= type->cores};
}

/* The units that a job gets from one node with this many free cores. */
static inline size_t ms_units_from(ms_demand demand, size_t cores) {
    return demand.each == 0 ? cores : cores >= demand.each ? demand.worth : 0;
}

/* The units that the job would get from all the nodes that it may use. */
size_t ms_room_for(const ms_batch_tables *tables, const mosched_platform *platform,
                   const ms_batch_job *job);

/* The factor on the job's runtime and estimate. */
static inline double ms_stretch(const ms_batch_tables *tables, const mosched_platform *platform,
                                const ms_batch_job *job, size_t type, size_t level) {
    return tables->speeds[job->origin] / platform->types[type].speed *
           (1 + job->beta * tables->air.types[type].states[MS_REST_STATES + level].slowdown);
}

#endif
