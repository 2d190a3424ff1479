#include "core/pareto/directions.h"

#include <float.h>
#include <math.h>

#include "core/base/math.h"

ms_frame ms_frame_around(const ms_member *members, size_t count, size_t objectives) {
    ms_frame frame = {.objectives = objectives};
    bool any_within = false;
    for (size_t i = 0; i < count; i++) {
        any_within = any_within || members[i].score.violation == 0;
    }
    for (size_t k = 0; k < objectives; k++) {
        double lowest = INFINITY;
        double highest = -INFINITY;
        for (size_t i = 0; i < count; i++) {
            if (!any_within || members[i].score.violation == 0) {
                lowest = ms_min(lowest, members[i].score.objective[k]);
                highest = ms_max(highest, members[i].score.objective[k]);
            }
        }
        frame.spreads[k] = count ? ms_spread_of(lowest, highest) : (ms_spread){0};
    }
    return frame;
}

ms_point ms_frame_point(const ms_frame *frame, const ms_score *score) {
    ms_point point = {{0}};
    for (size_t k = 0; k < frame->objectives; k++) {
        const double value = score->objective[k];
        point.at[k] = ms_spread_at(frame->spreads[k],
                                   frame->spreads[k].logarithmic ? ms_max(value, DBL_MIN) : value);
    }
    return point;
}

static size_t lattice_size(size_t objectives, size_t divisions) {
    size_t size = 1;
    for (size_t i = 1; i < objectives; i++) {
        size = size * (divisions + i) / i;
    }
    return size;
}

/* Shares `left` divisions among the first `open` objectives in every way. Returns the end. */
static ms_point *fill(ms_point *next, ms_point point, size_t open, size_t left, size_t divisions) {
    for (size_t share = open == 1 ? left : 0; share <= left; share++) {
        point.at[open - 1] = (double)share / (double)divisions;
        if (open == 1) {
            *next++ = point;
        } else {
            next = fill(next, point, open - 1, left - share, divisions);
        }
    }
    return next;
}

size_t ms_even_directions(size_t objectives, size_t most, ms_point *directions) {
    size_t divisions = 0;
    while (objectives > 1 && lattice_size(objectives, divisions + 1) <= most) {
        divisions++;
    }
    if (divisions > 0) {
        return (size_t)(fill(directions, (ms_point){{0}}, objectives, divisions, divisions) -
                        directions);
    }
    *directions = (ms_point){{0}};
    for (size_t k = 0; k < objectives; k++) {
        directions->at[k] = 1 / (double)objectives;
    }
    return 1;
}
