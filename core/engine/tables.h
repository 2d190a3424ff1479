/* A graph on a platform, flattened for the evaluator. */
#ifndef MS_ENGINE_TABLES_H
#define MS_ENGINE_TABLES_H

#include "core/engine/states.h"
#include "core/model/graph.h"
#include "mosched/schedule.h"

/* Two of a task's inputs. One that it does not have is a parent that ends at time 0. */
typedef struct ms_input_pair {
    double delay[2]; /* if the parent is on another node */
    uint32_t parent[2];
} ms_input_pair;

/* Most tasks have at most two parents. Keeping those in the row spares the evaluator a branch that
 * it could not predict. */
typedef struct ms_task_row {
    double beta, release;
    ms_input_pair inputs;
    uint32_t more, end; /* the other inputs, in `more_inputs` */
} ms_task_row;

typedef struct ms_node_row {
    const ms_state *states; /* as ms_states_build lays them out */
    uint32_t type, levels;
} ms_node_row;

typedef struct ms_tables {
    size_t type_count;
    double *top_times; /* [task][type], at the top level; infinite where the task cannot run */
    ms_task_row *tasks;
    ms_input_pair *more_inputs;
    double *delays; /* by edge: the transfer time between two nodes */
    ms_node_row *nodes;
    size_t wear_terms;
    bool has_heat, has_steep_law;
    double resting_watts; /* of all nodes, with no task */
    double shortest_time; /* of any task, anywhere */
    double latest_time;   /* no total overflows in a schedule that ends by then */
} ms_tables;

/* Refuses a task that no node can run, and numbers so large that a total could overflow. */
mosched_status ms_tables_build(const mosched_graph *graph, const mosched_platform *platform,
                               ms_arena *arena, ms_tables *tables, mosched_notes *notes,
                               mosched_error *error);

static inline double ms_top_time(const ms_tables *tables, size_t task, size_t type) {
    return tables->top_times[task * tables->type_count + type];
}

static inline const ms_state *ms_running_state(const ms_tables *tables, mosched_step step) {
    return &tables->nodes[step.node].states[MS_REST_STATES + step.level];
}

static inline double ms_duration_in(const ms_tables *tables, size_t task, size_t type,
                                    const ms_state *state) {
    return ms_top_time(tables, task, type) * (1 + tables->tasks[task].beta * state->slowdown);
}

static inline double ms_duration(const ms_tables *tables, mosched_step step) {
    return ms_duration_in(tables, step.task, tables->nodes[step.node].type,
                          ms_running_state(tables, step));
}

#endif
