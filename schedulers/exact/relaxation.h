/* A linear program that every schedule within the limits is a solution of, or is no better than
 * one. Its optimum in a metric is therefore a bound. */
#ifndef MS_EXACT_RELAXATION_H
#define MS_EXACT_RELAXATION_H

#include "schedulers/exact/classes.h"

/* Every bound gives way by this share, for the rounding of the evaluator's sums and of its own. */
#define MS_BOUND_ROUNDING 1e-9

/* The rows that tie the tasks' seconds and hazard in a mode to the nodes'. */
typedef struct ms_mode_rows {
    size_t at_least, at_most;
    size_t hazard; /* MS_NONE if hazard does not matter */
} ms_mode_rows;

typedef struct ms_relaxation {
    ms_arena arena;
    const ms_survey *survey;
    ms_classes classes;
    ms_lp lp;
    mosched_metrics units;              /* the size of each metric's 1 in the program */
    size_t sums[MS_GRAPH_METRIC_COUNT]; /* rows; MS_NONE for a metric that it does not know */
    size_t makespan;                    /* column */
    size_t *shares;                     /* columns, [class][mode] */
    ms_mode_rows *modes;
} ms_relaxation;

/* Takes about `most_shares` columns for the tasks. Free it even after a failure. */
mosched_status ms_relaxation_init(ms_relaxation *relaxation, const ms_survey *survey,
                                  size_t most_shares, mosched_error *error);
void ms_relaxation_free(ms_relaxation *relaxation);

static inline bool ms_relaxation_knows(const ms_relaxation *relaxation, mosched_metric metric) {
    return relaxation->sums[metric] != MS_NONE;
}

/* No schedule within the limits and these caps has less of a metric that it knows. Infinite if none
 * is within them. */
double ms_relaxation_floor(ms_relaxation *relaxation, mosched_metric metric,
                           const mosched_metrics *caps);
/* The metrics of a solution at the end of the front where this one is least. It proves nothing. */
mosched_metrics ms_relaxation_extreme(ms_relaxation *relaxation, mosched_metric metric);

/* occupancy.c: adds how the nodes of a type, whose modes start at this one, spend their time. */
void ms_relaxation_add_nodes(ms_relaxation *relaxation, size_t first_mode);

#endif
