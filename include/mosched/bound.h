/* Proven bounds: how good a schedule within a problem's limits can be at best. They hold under the
 * whole model, for any start times. docs/bounds.md has the method. */
#ifndef MOSCHED_BOUND_H
#define MOSCHED_BOUND_H

#include "mosched/problem.h"

MOSCHED_BEGIN

/* Values are only ever appended. The times are for about 1,000 tasks. */
typedef enum mosched_bound_depth {
    MOSCHED_BOUND_FLOORS,  /* milliseconds; the outer front is a single point */
    MOSCHED_BOUND_QUICK,   /* tens of milliseconds */
    MOSCHED_BOUND_THOROUGH /* seconds */
} mosched_bound_depth;

typedef struct mosched_bound mosched_bound;

/* The bound does not borrow the problem. This calls GLPK, as the scheduler `exact` does: it clears
 * this thread's GLPK hooks, and if GLPK fails, it frees all of the thread's GLPK objects. */
MOSCHED_API mosched_status mosched_bound_create(const mosched_problem *problem,
                                                mosched_bound_depth depth, mosched_bound **bound,
                                                mosched_error *error);
MOSCHED_API void mosched_bound_free(mosched_bound *bound);

/* True if no schedule is within the limits. False only means that this was not proven. */
MOSCHED_API bool mosched_bound_is_infeasible(const mosched_bound *bound);
/* No schedule within the limits has less of a metric, or more reliability. NaN unless an objective
 * or a limit is on the metric, and minus infinity for a cost that waiting lowers without end. If
 * the limits are impossible, it is the bound with no limits. */
MOSCHED_API double mosched_bound_get(const mosched_bound *bound, mosched_metric metric);

/* The outer front: each schedule within the limits is dominated or equalled by one of these points.
 * There are none if the limits are impossible. */
MOSCHED_API size_t mosched_bound_point_count(const mosched_bound *bound);
/* By the objective's position in the problem. The indexes are not checked. */
MOSCHED_API double mosched_bound_point(const mosched_bound *bound, size_t point, size_t objective);

/* For metrics that are within the limits: no schedule is better in every objective at once by more
 * than this share. An objective that is 0, or that is as low as all the outer points, is left out.
 */
MOSCHED_API double mosched_bound_gap(const mosched_bound *bound, const mosched_metrics *metrics);

MOSCHED_END
#endif
