/* The epsilon-constraint method on a grid. All objectives but one are cut into steps, the last of
 * which has no end. A schedule in a cell has at least the cell's low corner in those, and in the
 * remaining one at least the relaxation's floor under the cell's high corner. */
#include "schedulers/exact/outer_front.h"

#include "core/base/math.h"

#define OVERSHOOT 1.5 /* true fronts reach further than the relaxation's */

enum { MOST_STEPS = 200 };

typedef struct axis {
    size_t objective;
    mosched_metric metric;
    ms_interval range;
    size_t at; /* the step at hand */
} axis;

typedef struct grid {
    axis axes[MOSCHED_MAX_OBJECTIVES];
    size_t axis_count, steps;
    axis solved; /* the objective that is not cut */
} grid;

/* Steps are finest near the floor, where the others rise fastest. */
static double edge_of(const grid *g, const axis *a, size_t step) {
    if (step == 0 || step == g->steps) {
        return step ? INFINITY : a->range.low;
    }
    const double even = (double)step / (double)(g->steps - 1);
    const double share = even * (1 + even) / 2;
    return a->range.low > 0 ? a->range.low * ms_pow(a->range.high / a->range.low, share)
                            : a->range.low + (a->range.high - a->range.low) * share;
}

static void find_ranges(grid *g, ms_relaxation *relaxation) {
    for (size_t i = 0; i < g->axis_count; i++) {
        const mosched_metrics extreme = ms_relaxation_extreme(relaxation, g->axes[i].metric);
        for (axis *a = g->axes; a < g->axes + g->axis_count; a++) {
            a->range.high = fmax(a->range.high, extreme.value[a->metric]);
        }
    }
    for (axis *a = g->axes; a < g->axes + g->axis_count; a++) {
        const double far = a->range.low + OVERSHOOT * (a->range.high - a->range.low);
        const double cap = relaxation->survey->linear.caps.value[a->metric];
        a->range.high = ms_max(a->range.low, ms_min(far, cap));
    }
}

static double spread_of(const axis *a) {
    const ms_interval range = a->range;
    return range.high > range.low ? (range.high - range.low) / (fabs(range.high) + fabs(range.low))
                                  : 0;
}

/* The objective that varies most would lose most by being cut, but a cap on the makespan also rules
 * out modes. One that hardly varies needs no steps. */
static void choose_axes(grid *g) {
    size_t widest = g->axes[0].metric == MOSCHED_MAKESPAN;
    for (size_t i = 0; i < g->axis_count; i++) {
        if (g->axes[i].metric != MOSCHED_MAKESPAN &&
            spread_of(&g->axes[i]) > spread_of(&g->axes[widest])) {
            widest = i;
        }
    }
    g->solved = g->axes[widest];
    size_t kept = 0;
    for (size_t i = 0; i < g->axis_count; i++) {
        if (i != widest && spread_of(&g->axes[i]) > 1e-6) {
            g->axes[kept++] = g->axes[i];
        }
    }
    g->axis_count = kept;
}

static grid grid_for(ms_relaxation *relaxation, const mosched_metrics *floors, size_t most_solves) {
    const mosched_problem *problem = relaxation->survey->linear.problem;
    grid g = {.solved = {.objective = MS_NONE}};
    for (size_t i = 0; i < problem->objective_count; i++) {
        const mosched_metric metric = problem->objectives[i];
        if (ms_relaxation_knows(relaxation, metric)) {
            g.axes[g.axis_count++] =
                (axis){i, metric, {floors->value[metric], floors->value[metric]}, 0};
        }
    }
    if (g.axis_count < 2) {
        return (grid){.solved = g.solved};
    }
    find_ranges(&g, relaxation);
    choose_axes(&g);
    const double steps = ms_pow((double)most_solves + 0.5, 1 / ms_max((double)g.axis_count, 1));
    g.steps = (size_t)ms_max(ms_min(steps, MOST_STEPS), 2);
    return g;
}

/* False after the last cell. */
static bool next_cell(grid *g) {
    for (axis *a = g->axes; a < g->axes + g->axis_count; a++) {
        if (++a->at < g->steps) {
            return true;
        }
        a->at = 0;
    }
    return false;
}

mosched_status ms_outer_front(ms_relaxation *relaxation, const mosched_metrics *floors,
                              size_t most_solves, ms_archive *front, mosched_error *error) {
    const mosched_problem *problem = relaxation->survey->linear.problem;
    grid g = grid_for(relaxation, floors, most_solves);
    ms_score corner = ms_score_of(problem, floors);
    corner.violation = 0;
    if (g.axis_count == 0) {
        return ms_archive_add(front, &corner, NULL, error);
    }
    do {
        mosched_metrics caps = relaxation->survey->linear.caps;
        for (const axis *a = g.axes; a < g.axes + g.axis_count; a++) {
            corner.objective[a->objective] = edge_of(&g, a, a->at);
            caps.value[a->metric] = edge_of(&g, a, a->at + 1);
        }
        const double floor = ms_relaxation_floor(relaxation, g.solved.metric, &caps);
        corner.objective[g.solved.objective] = ms_max(floor, g.solved.range.low);
        if (floor < INFINITY) {
            MS_TRY(ms_archive_add(front, &corner, NULL, error));
        }
    } while (next_cell(&g));
    return MOSCHED_OK;
}
