#include "schedulers/exact/zones.h"

#include <float.h>
#include <math.h>

bool ms_within_caps(const mosched_metrics *point, const mosched_metrics *caps) {
    bool within = true;
    for (size_t metric = 0; within && metric < MS_GRAPH_METRIC_COUNT; metric++) {
        within = point->value[metric] <= caps->value[metric];
    }
    return within;
}

double ms_just_below(double value) {
    return value - fmax(MS_RESOLUTION * fabs(value), DBL_MIN);
}

mosched_status ms_zones_reset(ms_zones *zones, const mosched_metrics *caps, mosched_error *error) {
    const ms_zone all = {*caps, false};
    zones->list.count = 0;
    return MS_PUSH(zones->list, all) ? MOSCHED_OK : MS_NO_MEMORY(error);
}

/* Only a zone that is not all below the point in some objective loses anything to it. */
static bool is_cut_by(const ms_zones *zones, const ms_zone *zone, const mosched_metrics *point) {
    bool cut = !zone->empty;
    for (size_t i = 0; cut && i < zones->axis_count; i++) {
        const mosched_metric axis = zones->axes[i];
        cut = ms_just_below(point->value[axis]) < zone->caps.value[axis];
    }
    return cut;
}

/* Adds a zone unless it lies within another, and drops those from `first_new` on that lie in it. */
static bool add_zone(ms_zones *zones, size_t first_new, const ms_zone *zone,
                     const mosched_metrics *point) {
    ms_zone *list = zones->list.items;
    size_t kept = first_new;
    for (size_t i = 0; i < zones->list.count; i++) {
        if (ms_within_caps(&zone->caps, &list[i].caps) && !is_cut_by(zones, &list[i], point)) {
            return true;
        }
    }
    for (size_t i = first_new; i < zones->list.count; i++) {
        if (!ms_within_caps(&list[i].caps, &zone->caps)) {
            list[kept++] = list[i];
        }
    }
    zones->list.count = kept;
    return MS_PUSH(zones->list, *zone);
}

mosched_status ms_zones_remove(ms_zones *zones, const mosched_metrics *point,
                               mosched_error *error) {
    const size_t before = zones->list.count;
    for (size_t i = 0; i < before; i++) {
        const size_t parts = is_cut_by(zones, &zones->list.items[i], point) ? zones->axis_count : 0;
        for (size_t j = 0; j < parts; j++) {
            ms_zone part = zones->list.items[i];
            part.caps.value[zones->axes[j]] = ms_just_below(point->value[zones->axes[j]]);
            if (!add_zone(zones, before, &part, point)) {
                return MS_NO_MEMORY(error);
            }
        }
    }
    size_t kept = 0;
    for (size_t i = 0; i < zones->list.count; i++) {
        if (!is_cut_by(zones, &zones->list.items[i], point)) {
            zones->list.items[kept++] = zones->list.items[i];
        }
    }
    zones->list.count = kept;
    return MOSCHED_OK;
}

ms_zone *ms_zones_next(const ms_zones *zones) {
    for (size_t i = 0; i < zones->list.count; i++) {
        if (!zones->list.items[i].empty) {
            return &zones->list.items[i];
        }
    }
    return NULL;
}
