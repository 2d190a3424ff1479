#include "core/pareto/hypervolume.h"

#include <math.h>

#include "core/base/math.h"

ms_volume_meter ms_volume_meter_create(ms_arena *arena, size_t capacity, size_t dimensions) {
    return (ms_volume_meter){dimensions, capacity, MS_NEW(arena, ms_point, capacity * dimensions)};
}

static inline bool covers(const ms_point *a, const ms_point *b, size_t dimensions) {
    bool no_worse = true;
    for (size_t k = 0; k < dimensions; k++) {
        no_worse &= a->at[k] <= b->at[k];
    }
    return no_worse;
}

/* Keeps the list undominated, and sorted by its last dimension. Returns its new length. */
static inline size_t insert(ms_point *list, size_t count, const ms_point *point,
                            size_t dimensions) {
    for (size_t i = 0; i < count; i++) {
        if (covers(&list[i], point, dimensions)) {
            return count;
        }
    }
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        if (!covers(point, &list[i], dimensions)) {
            list[kept++] = list[i];
        }
    }
    size_t at = kept;
    for (; at > 0 && list[at - 1].at[dimensions - 1] > point->at[dimensions - 1]; at--) {
        list[at] = list[at - 1];
    }
    list[at] = *point;
    return kept + 1;
}

/* Fills the list with the points inside the reference, each raised to the corner. */
static inline size_t cut_down(ms_point *list, const ms_point *corner, const ms_point *points,
                              size_t count, const ms_point *reference, size_t dimensions) {
    size_t length = 0;
    for (const ms_point *point = points; point < points + count; point++) {
        ms_point raised = {{0}};
        bool inside = point != corner;
        for (size_t k = 0; k < dimensions; k++) {
            raised.at[k] = ms_max(point->at[k], corner->at[k]);
            inside &= raised.at[k] < reference->at[k];
        }
        length = inside ? insert(list, length, &raised, dimensions) : length;
    }
    return length;
}

static double added(const ms_volume_meter *meter, const ms_point *point, const ms_point *others,
                    size_t count, const ms_point *reference, size_t dimensions);

/* Of the points cut down to the corner: each adds a slab along the last dimension. */
static double volume(const ms_volume_meter *meter, const ms_point *corner, const ms_point *points,
                     size_t count, const ms_point *reference, size_t dimensions) {
    const size_t last = dimensions - 1;
    ms_point *list = meter->lists + last * meter->capacity;
    const size_t length = dimensions == 3 /* the usual case, for the compiler to unroll */
                              ? cut_down(list, corner, points, count, reference, 3)
                              : cut_down(list, corner, points, count, reference, dimensions);
    double sum = 0;
    for (size_t i = 0; i < length; i++) {
        const double base = dimensions == 1 ? 1
                            : dimensions == 2
                                ? (i ? list[i - 1].at[0] : reference->at[0]) - list[i].at[0]
                                : added(meter, &list[i], list, i, reference, last);
        sum += base * (reference->at[last] - list[i].at[last]);
    }
    return sum;
}

static double added(const ms_volume_meter *meter, const ms_point *point, const ms_point *others,
                    size_t count, const ms_point *reference, size_t dimensions) {
    double box = 1;
    for (size_t k = 0; k < dimensions; k++) {
        box *= ms_max(0, reference->at[k] - point->at[k]);
    }
    return box > 0 ? ms_max(0, box - volume(meter, point, others, count, reference, dimensions))
                   : 0;
}

double ms_added_volume(const ms_volume_meter *meter, const ms_point *point, const ms_point *others,
                       size_t count, const ms_point *reference) {
    return added(meter, point, others, count, reference, meter->dimensions);
}

double ms_hypervolume(const ms_volume_meter *meter, const ms_point *points, size_t count,
                      const ms_point *reference) {
    const ms_point below_all = {{-INFINITY, -INFINITY, -INFINITY, -INFINITY, -INFINITY}};
    return volume(meter, &below_all, points, count, reference, meter->dimensions);
}
