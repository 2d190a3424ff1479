/* Exact hypervolumes in up to five dimensions, by While, Bradstreet and Barone's method (2012): a
 * point adds its own box, less the volume of the others cut down to that box. Few of those stay
 * undominated, so what one point adds takes about linear time. */
#ifndef MS_PARETO_HYPERVOLUME_H
#define MS_PARETO_HYPERVOLUME_H

#include "core/base/memory.h"
#include "mosched/problem.h"

typedef struct ms_point {
    double at[MOSCHED_MAX_OBJECTIVES];
} ms_point;

/* One thread's working memory, for up to a fixed number of points. */
typedef struct ms_volume_meter {
    size_t dimensions, capacity;
    ms_point *lists; /* one for each dimension */
} ms_volume_meter;

/* The arena has failed if memory ran out. */
ms_volume_meter ms_volume_meter_create(ms_arena *arena, size_t capacity, size_t dimensions);

/* All objectives are minimized. Points that are not below the reference add nothing. */
double ms_hypervolume(const ms_volume_meter *meter, const ms_point *points, size_t count,
                      const ms_point *reference);
/* What `point` adds to the others. It may be one of them, and is then left out of them. */
double ms_added_volume(const ms_volume_meter *meter, const ms_point *point, const ms_point *others,
                       size_t count, const ms_point *reference);

#endif
