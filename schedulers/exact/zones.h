/* The part of objective space that no known schedule covers, as a union of boxes that are open
 * below: the local upper bounds of Klamroth, Lacour and Vanderpooten 2015. */
#ifndef MS_EXACT_ZONES_H
#define MS_EXACT_ZONES_H

#include "core/base/error.h"
#include "core/base/memory.h"
#include "core/model/metrics.h"

/* A schedule counts as better only if it is so by this share. */
#define MS_RESOLUTION 1e-6

typedef struct ms_zone {
    mosched_metrics caps;
    bool empty; /* proven to hold no schedule */
} ms_zone;

typedef struct ms_zones {
    mosched_metric axes[MS_GRAPH_METRIC_COUNT];
    size_t axis_count;
    MS_ARRAY(ms_zone) list; /* the oldest first; none lies within an older one */
} ms_zones;

/* Keeps the axes, and starts again from one zone. Free `list.items` in the end. */
mosched_status ms_zones_reset(ms_zones *zones, const mosched_metrics *caps, mosched_error *error);
/* Takes away all that the point dominates or equals. */
mosched_status ms_zones_remove(ms_zones *zones, const mosched_metrics *point, mosched_error *error);
/* The oldest that may hold a schedule, or NULL. It holds until the zones next change. */
ms_zone *ms_zones_next(const ms_zones *zones);

bool ms_within_caps(const mosched_metrics *point, const mosched_metrics *caps);
/* The highest value that counts as better. */
double ms_just_below(double value);

#endif
