/* A cell is one run, stored as one file: its points, their schedules, and what those need in order
 * to be read without the experiment's own files. A log's schedules are in files beside it. */
#ifndef MS_STORE_CELL_H
#define MS_STORE_CELL_H

#include "core/base/names.h"
#include "core/model/metrics.h"
#include "core/text/document.h"
#include "experiments/store/batch_point.h"
#include "experiments/store/folder.h"
#include "mosched/solve.h"

enum { MS_KEY_DIGITS = 24 };

/* The name of a stored cell or graph: the start of a hash. */
typedef struct ms_key {
    char hex[MS_KEY_DIGITS + 1];
} ms_key;

ms_key ms_key_of(const ms_digest *digest);
mosched_status ms_key_read(const ms_value *map, const char *name, ms_key *key,
                           mosched_error *error);

typedef enum ms_run_status {
    MS_RUN_DONE,
    MS_RUN_OPTIMAL, /* the front is proven */
    MS_RUN_NOT_FOUND,
    MS_RUN_INFEASIBLE, /* the limits are proven impossible */
    MS_RUN_FAILED
} ms_run_status;

const char *ms_run_status_name(ms_run_status status);

/* NULL if the arena failed. */
const char *ms_cell_path(const char *folder, const ms_key *key, ms_arena *arena);
bool ms_cell_exists(const char *folder, const ms_key *key);

/* Stores the graph, unless the folder has a sound copy. Several threads may call it at once. Two
 * workloads may be the same graph, so they share the set of keys that are `claimed`. */
mosched_status ms_graph_store(const ms_folder *folder, const mosched_graph *graph,
                              ms_names *claimed, ms_key *key, mosched_error *error);

typedef struct ms_finished_run {
    ms_key key, graph;
    const ms_value *platform, *entry; /* the second is the scheduler's */
    size_t jobs;                      /* of a log; MS_NONE for a graph */
    const mosched_options *options;
    uint64_t seed;
    const char *failure; /* if there is no front */

    const mosched_front *front;
    const mosched_problem *problem;
    size_t threads;
    bool is_hopeless;            /* the bounds rule out its limits, whatever the scheduler knew */
    const ms_batch_point *batch; /* of a log, for each point of the front */
} ms_finished_run;

mosched_status ms_cell_store(const ms_folder *folder, const ms_finished_run *run,
                             mosched_error *error);

typedef struct ms_cell_point {
    mosched_metrics metrics;
    double violation;
    mosched_certificate certificate;
    const ms_value *schedule; /* packed; NULL for a log */
    ms_batch_point batch;
} ms_cell_point;

typedef struct ms_cell {
    ms_arena arena;
    ms_value root;
    bool is_of_log;
    ms_run_status status;
    const char *failure;
    double evaluations, seconds;
    size_t threads; /* 0 if it is not known */
    ms_cell_point *points;
    size_t point_count;
} ms_cell;

/* What some points' certificates add up to. Start with {.max_gain = NAN}. */
typedef struct ms_certificates {
    size_t equilibria, unsettled;
    double max_gain; /* NaN if none has one */
} ms_certificates;

void ms_certificates_add(ms_certificates *sum, mosched_certificate certificate);

/* Free the cell even after a failure. */
mosched_status ms_cell_load(const char *folder, const ms_key *key, ms_cell *cell,
                            mosched_error *error);
void ms_cell_free(ms_cell *cell);
/* The path of the cell's graph; it lives as long as the cell. */
mosched_status ms_cell_graph_path(const char *folder, ms_cell *cell, const char **path,
                                  mosched_error *error);

#endif
