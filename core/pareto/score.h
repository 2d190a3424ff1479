/* A candidate's place in objective space, and who beats whom. */
#ifndef MS_PARETO_SCORE_H
#define MS_PARETO_SCORE_H

#include "mosched/problem.h"

/* Objectives that the problem does not have are 0. */
typedef struct ms_score {
    double violation;
    double objective[MOSCHED_MAX_OBJECTIVES];
} ms_score;

ms_score ms_score_of(const mosched_problem *problem, const mosched_metrics *metrics);

/* True if `a` dominates or equals `b` by Deb's constraint domination: the smaller violation wins,
 * and at equal violation the objectives decide. */
static inline bool ms_covers(const ms_score *a, const ms_score *b) {
    if (a->violation != b->violation) {
        return a->violation < b->violation;
    }
    bool no_worse = true;
    for (size_t i = 0; i < MOSCHED_MAX_OBJECTIVES; i++) {
        no_worse &= a->objective[i] <= b->objective[i];
    }
    return no_worse;
}

/* By violation, then objective by objective. Nothing is dominated by what sorts after it. */
int ms_score_compare(const ms_score *a, const ms_score *b);

/* True if `a` leaves no room for `b` in an archive, which keeps only the nearest of the misses. */
static inline bool ms_beats(const ms_score *a, const ms_score *b) {
    return a->violation > 0 && b->violation > 0 ? ms_score_compare(a, b) <= 0 : ms_covers(a, b);
}

/* Maps one objective's values onto 0 to 1. Where all are positive it does so by their logarithms,
 * since a hazard can span orders of magnitude. */
typedef struct ms_spread {
    bool logarithmic;
    double low, width;
} ms_spread;

ms_spread ms_spread_of(double lowest, double highest);
double ms_spread_at(ms_spread spread, double value);

#endif
