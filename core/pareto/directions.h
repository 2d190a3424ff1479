/* Geometry in objective space: a common scale, distances, and evenly spread directions. */
#ifndef MS_PARETO_DIRECTIONS_H
#define MS_PARETO_DIRECTIONS_H

#include "core/pareto/hypervolume.h"
#include "core/pareto/ranking.h"

/* Puts each objective on a scale from 0 to 1, by ms_spread. */
typedef struct ms_frame {
    size_t objectives;
    ms_spread spreads[MOSCHED_MAX_OBJECTIVES];
} ms_frame;

/* Spans the members that are within the limits, or all if none is. */
ms_frame ms_frame_around(const ms_member *members, size_t count, size_t objectives);
/* Other scores may lie outside 0 to 1. */
ms_point ms_frame_point(const ms_frame *frame, const ms_score *score);

static inline double ms_squared_distance(const ms_point *a, const ms_point *b) {
    double sum = 0;
    for (size_t k = 0; k < MOSCHED_MAX_OBJECTIVES; k++) {
        sum += (a->at[k] - b->at[k]) * (a->at[k] - b->at[k]);
    }
    return sum;
}

/* Das and Dennis's lattice of weights that add up to 1: the finest that has at most `most`, or else
 * the middle alone. Returns how many it wrote. */
size_t ms_even_directions(size_t objectives, size_t most, ms_point *directions);

#endif
